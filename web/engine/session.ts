// The worker's side: compiles a scenario, and either measures it or traces it and takes snapshots.

import { transfer } from 'comlink';
import {
  type Measurement,
  Meter,
  NOT_STARTED,
  type SavedState,
} from '../../lib/benchmark/index.ts';
import type { Judgement } from '../../lib/check/index.ts';
import type { Labelled, Settings } from '../../lib/scenario/index.ts';
import {
  compile,
  labelsOf,
  type Overrides,
  type Program,
  Simulator,
} from '../../lib/scenario/index.ts';
import type { Problem } from '../../lib/text/index.ts';
import type { Outline } from '../../lib/timeline/index.ts';
import { type EventName, eventAt, Timeline } from '../../lib/timeline/index.ts';
import { type CounterName, EVENT_NAMES } from '../../wasm/index.ts';
import { explain, refuseUnfetched } from './failure.ts';
import { SavedStates } from './saved-states.ts';
import type { Snapshot, SnapshotRequest, Tracepoint } from './snapshot.ts';

export interface RunRequest {
  readonly text: string;
  readonly overrides: Overrides;
}

export interface MeasureRequest extends RunRequest {
  readonly checkpointBytes?: number | undefined;
  readonly automatic?: boolean | undefined;
}

export interface Start {
  readonly operation: number;
  /** Go on to the operation that first changes this counter, which is at most `before`. */
  readonly until?: { readonly counter: CounterName; readonly before: number } | undefined;
  /** From earlier in the same run, to save starting at the boot. */
  readonly savedState?: SavedState | undefined;
}

export interface LoadRequest extends RunRequest {
  /** Trace only a stretch that starts there. */
  readonly from?: Start | undefined;
}

type Failed =
  | { readonly kind: 'invalid'; readonly problems: readonly Problem[] }
  | { readonly kind: 'cancelled' };

export type Loaded =
  | {
      readonly kind: 'ready';
      readonly id: number;
      readonly outline: Outline;
      readonly settings: Settings;
      readonly labels: Labelled['labels'];
    }
  | Failed;

export type Measured =
  | {
      readonly kind: 'ready';
      readonly measurement: Measurement;
      readonly savedStates: readonly SavedState[];
    }
  | Failed;

/** How long to run before looking for a message that cancels the run. */
const SLICE_MS = 40;
const REPORTED_GROWTH = 16 * 2 ** 20;
const ROUGH_STRIDE = 256;
const TRACED_OPERATIONS = 64;
/** Enough for a few rounds of reclaim, and few enough that any of them replays at once. */
const MOMENT_STEPS = 10_000;

class Cancelled extends Error {}

/** Lets waiting messages arrive. A timer would idle for 4 ms each time, and a second in a hidden tab. */
function pause(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(undefined);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  }).finally(() => port1.close());
}

function kindsIn({ kinds }: Outline): Set<number> {
  return new Set([...EVENT_NAMES.keys()].filter((kind) => kinds.includes(kind)));
}

function failureOf(error: unknown): Failed {
  if (error instanceof Cancelled) return { kind: 'cancelled' };
  const problems = explain(error);
  if (!problems) throw error;
  return { kind: 'invalid', problems };
}

/** What some snapshots are going to be of. */
export interface Needs extends Pick<Tracepoint, 'views' | 'settings'> {
  readonly events: readonly EventName[];
}

export class Session {
  /** The last run that loaded stays viewable while the next is traced, and if that fails. */
  #current:
    | { id: number; timeline: Timeline; outline: Outline; kinds: ReadonlySet<number> }
    | undefined;
  #latest = 0;
  /** The last measured run, in whose memory the next one boots. */
  #spent: Meter | undefined;
  readonly #takeSnapshot: (tracepoint: Tracepoint) => Snapshot;

  readonly #prepare: (needs: Needs) => Promise<void>;

  constructor(
    takeSnapshot: (tracepoint: Tracepoint) => Snapshot,
    prepare: (needs: Needs) => Promise<void>,
  ) {
    this.#prepare = prepare;
    this.#takeSnapshot = takeSnapshot;
  }

  /** Progress is in steps; or on the way to a moment, in operations. */
  async load(
    { text, overrides, from }: LoadRequest,
    onProgress: (done: number) => void,
  ): Promise<Loaded> {
    const id = ++this.#latest;
    try {
      const program = compile(text, overrides);
      const timeline = await (from === undefined
        ? Timeline.start(program)
        : this.#fastForward(id, program, from, onProgress));
      await this.#repeat(
        id,
        () => timeline.extend(TRACED_OPERATIONS),
        () => onProgress(from?.operation ?? timeline.length),
      );
      const outline = timeline.outline();
      this.#current = { id, timeline, outline, kinds: kindsIn(outline) };
      const { settings } = timeline;
      return { kind: 'ready', id, outline, settings, labels: labelsOf(settings) };
    } catch (error) {
      return failureOf(error);
    }
  }

  async measure(
    { text, overrides, checkpointBytes = 0, automatic }: MeasureRequest,
    onProgress: (soFar: Measurement) => void,
  ): Promise<Measured> {
    const id = ++this.#latest;
    try {
      const spent = this.#spent;
      this.#spent = undefined;
      const meter = await Meter.start(compile(text, overrides), automatic, spent);
      const savedStates = new SavedStates(checkpointBytes);
      let reported = NOT_STARTED;
      await this.#repeat(
        id,
        () => meter.advance(),
        () => {
          savedStates.offer(meter);
          const { measurement } = meter;
          const grown = measurement.bytes - reported.bytes >= REPORTED_GROWTH;
          if (measurement.samples.length === reported.samples.length && !grown) return;
          onProgress(measurement);
          reported = measurement;
        },
      );
      this.#spent = meter;
      const { saved } = savedStates;
      const buffers = saved.flatMap(({ state }) => state.map(({ bytes }) => bytes.buffer));
      return transfer(
        { kind: 'ready', measurement: meter.measurement, savedStates: saved },
        buffers,
      );
    } catch (error) {
      return failureOf(error);
    }
  }

  cancel(): void {
    this.#latest++;
  }

  /** Its answer shows that the worker is alive. */
  ping(): void {}

  /** Nothing if that run has been replaced. */
  async snapshots(
    id: number,
    steps: readonly number[],
    request: SnapshotRequest,
  ): Promise<Snapshot[]> {
    if (this.#current?.id !== id) return [];
    const { timeline, outline, kinds } = this.#current;
    const { settings } = timeline;
    await this.#prepare({
      settings,
      views: request.views,
      events: steps.flatMap((it) => eventAt(outline, it) ?? []),
    });
    const happens = (event: EventName): boolean => kinds.has(EVENT_NAMES.indexOf(event));
    return timeline.capture(steps, (step, machine) =>
      this.#takeSnapshot({ ...step, ...request, machine, settings, happens }),
    );
  }

  /** A challenge's goals, given where its blocks start. Nothing if that run has been replaced. */
  async judge(
    id: number,
    queries: readonly string[],
    starts: readonly number[],
  ): Promise<Judgement[]> {
    const { judgeGoal, scopeOfAttempt } = await import('./judge.ts').catch(refuseUnfetched);
    if (this.#current?.id !== id) return [];
    const { timeline } = this.#current;
    const scope = scopeOfAttempt({ timeline, outline: timeline.outline() }, starts);
    return queries.map((query) => judgeGoal(query, scope));
  }

  async #fastForward(
    id: number,
    program: Program,
    { operation, until, savedState }: Start,
    onProgress: (done: number) => void,
  ): Promise<Timeline> {
    const simulator = await Simulator.start(program);
    if (savedState) simulator.restore(savedState.state);
    let done = savedState?.operation ?? 0;
    /** Runs to `end` in strides, or until `stop`. Returns where the last stride began. */
    const runTo = async (
      end: number,
      stride = end,
      stop = (): boolean => false,
    ): Promise<number> => {
      let last = done;
      const advance = (): boolean => {
        last = done;
        done += simulator.runSlice(Math.min(stride, end - done));
        return done > last && done < end && !stop();
      };
      await this.#repeat(id, advance, () => onProgress(done));
      return last;
    };
    await runTo(operation);
    if (until) {
      const read = (): number => simulator.machine.counters()[until.counter];
      const [state, first] = [simulator.save(), read()];
      // Reading the counter takes longer than an operation, so it is found roughly first.
      for (const stride of [ROUGH_STRIDE, 1]) {
        const found = await runTo(until.before, stride, () => read() !== first);
        simulator.restore(state);
        done = operation;
        await runTo(found);
      }
    }
    return Timeline.resume(simulator, { window: MOMENT_STEPS });
  }

  /** Calls `work` until it returns false, with a pause now and then in which messages arrive. */
  async #repeat(id: number, work: () => boolean, onPause: () => void): Promise<void> {
    let deadline = performance.now() + SLICE_MS;
    while (id === this.#latest && work()) {
      if (performance.now() < deadline) continue;
      onPause();
      await pause();
      deadline = performance.now() + SLICE_MS;
    }
    if (id !== this.#latest) throw new Cancelled();
  }
}
