// The snapshots of one run for one request, fetched a window at a time so that stepping never waits.
import type { Run } from './engine.ts';
import type { Snapshot, SnapshotRequest } from './snapshot.ts';

const BEHIND = 6;
const AHEAD = 14;
/** Fetch more once a snapshot this close is missing. */
const MARGIN = 3;
const CAPACITY = 400;

export class SnapshotCache {
  readonly #run: Run;
  readonly #request: SnapshotRequest;
  readonly #snapshots = new Map<number, Snapshot>();
  #wanted: (() => Promise<void>) | undefined;
  #busy = false;

  constructor(run: Run, request: SnapshotRequest) {
    this.#run = run;
    this.#request = request;
  }

  get(step: number): Snapshot | undefined {
    return this.#snapshots.get(step);
  }

  /** One request is in flight at a time, and only the newest waits, so scrubbing builds no queue. */
  async fetchAround(stops: Uint32Array, index: number, onArrival: () => void): Promise<void> {
    const missing = (behind: number, ahead: number): number[] =>
      [...stops.subarray(Math.max(0, index - behind), index + ahead + 1)].filter(
        (step) => !this.#snapshots.has(step),
      );
    this.#wanted = async () => {
      if (missing(MARGIN, MARGIN).length === 0) return;
      if (this.#snapshots.size > CAPACITY) this.#snapshots.clear();
      const steps = missing(BEHIND, AHEAD);
      const snapshots = await this.#run.snapshots(steps, this.#request);
      for (const [place, snapshot] of snapshots.entries())
        this.#snapshots.set(steps[place] ?? 0, snapshot);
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
