// The snapshots of one run for one request, fetched a window at a time so that stepping never waits.
import { lowerBound } from '../../lib/timeline/index.ts';
import type { Run } from './engine.ts';
import type { Snapshot, SnapshotRequest } from './snapshot.ts';

const BEHIND = 6;
const AHEAD = 14;
/** Fetch more once a snapshot this close is missing. */
const MARGIN = 3;
const CAPACITY = 400;
const SAMPLES = 40;
/** Sampling replays the whole stretch, which is not worth a wait. */
const MAX_SAMPLED_STEPS = 100_000;
/** For each run. A lesson has fewer choices of views than this. */
const MAX_CACHES = 8;

/**
 * Steps from across a stretch, so that the stage can keep room for what is to come. They are the
 * ends of commands, and `stops` too, which catch what lasts less, such as a queue.
 */
export function sampledSteps(run: Run, first: number, last: number, stops: Uint32Array): number[] {
  const spread = (all: Uint32Array): Uint32Array => {
    const within = all.subarray(lowerBound(all, first - 1), lowerBound(all, last + 1));
    const every = Math.ceil(within.length / SAMPLES);
    return within.filter((_, index) => index % every === 0);
  };
  const chosen = new Set([...spread(run.outline.commandEnds), ...spread(stops)]);
  return last > MAX_SAMPLED_STEPS ? [] : [...chosen].sort((a, b) => a - b);
}

class SnapshotCache {
  readonly #run: Run;
  readonly #request: SnapshotRequest;
  readonly #snapshots = new Map<number, Snapshot>();

  constructor(run: Run, request: SnapshotRequest) {
    this.#run = run;
    this.#request = request;
  }

  get(step: number): Snapshot | undefined {
    return this.#snapshots.get(step);
  }

  /** Those of some steps in rising order. They stay cached only until there are too many. */
  async fetch(steps: readonly number[]): Promise<Snapshot[]> {
    const known = new Map(steps.map((step) => [step, this.get(step)]));
    const missing = steps.filter((step) => !known.get(step));
    const fetched = missing.length > 0 ? await this.#run.snapshots(missing, this.#request) : [];
    for (const [place, snapshot] of fetched.entries()) known.set(missing[place] ?? 0, snapshot);
    if (this.#snapshots.size > CAPACITY) this.#snapshots.clear();
    for (const [step, snapshot] of known) if (snapshot) this.#snapshots.set(step, snapshot);
    return steps.flatMap((step) => known.get(step) ?? []);
  }
}

/** Keeps a cache filled around one reader's place. */
export class SnapshotWindow {
  readonly cache: SnapshotCache;
  #wanted: (() => Promise<void>) | undefined;
  #busy = false;

  constructor(cache: SnapshotCache) {
    this.cache = cache;
  }

  /** One request is in flight at a time, and only the newest waits, so scrubbing builds no queue. */
  async fetchAround(stops: Uint32Array, index: number, onArrival: () => void): Promise<void> {
    const around = (behind: number, ahead: number): number[] => [
      ...stops.subarray(Math.max(0, index - behind), index + ahead + 1),
    ];
    this.#wanted = async () => {
      if (!around(MARGIN, MARGIN).every((step) => this.cache.get(step)))
        await this.cache.fetch(around(BEHIND, AHEAD));
      onArrival();
    };
    if (this.#busy) return;
    this.#busy = true;
    for (let fetch: (() => Promise<void>) | undefined = this.#wanted; fetch; fetch = this.#wanted) {
      this.#wanted = undefined;
      await fetch();
    }
    this.#busy = false;
  }
}

const caches = new WeakMap<Run, Map<string, SnapshotCache>>();

/** All who ask the same of a run share a cache. A pin is one reader's, and soon changes. */
export function cacheFor(run: Run, request: SnapshotRequest): SnapshotCache {
  if (request.pin) return new SnapshotCache(run, request);
  const own = caches.get(run) ?? new Map<string, SnapshotCache>();
  const key = `${request.views} ${request.columns}`;
  const cache = own.get(key) ?? new SnapshotCache(run, request);
  if (!own.has(key) && own.size >= MAX_CACHES) own.clear();
  caches.set(run, own.set(key, cache));
  return cache;
}
