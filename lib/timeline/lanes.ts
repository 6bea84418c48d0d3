// What each CPU did and when, gathered while a run is traced.
import type { CpuMode, LaneRecord, LockClass, SleeperRecord } from '../../wasm/index.ts';

/** A stretch of modelled time in which one task did one thing. */
export interface Span {
  readonly from: number;
  readonly to: number;
  readonly mode: CpuMode | 'asleep';
  readonly name: string;
  readonly pid: number;
  /** The lock that it waits for, or else the innermost that it holds. */
  readonly lock: LockClass | undefined;
  /** The first step of the operation that it belongs to. */
  readonly step: number;
  /** For a wait: who held the lock as it began, and the first step of the holder's operation. */
  readonly holder: string;
  readonly cause: number | undefined;
}

export interface Lanes {
  /** For each CPU, in order of time. Idle time has no span. */
  readonly cpus: readonly (readonly Span[])[];
  /** Sleeps for a lock, which are on no CPU, in the order that they ended. */
  readonly sleeps: readonly Span[];
  /** The run went on past MAX_SPANS. */
  readonly cut: boolean;
}

export const MAX_SPANS = 50_000;

export const isWait = ({ mode }: Pick<Span, 'mode'>): boolean =>
  mode === 'spin' || mode === 'asleep';

type Open = Omit<Span, 'to'>;

const alike = (a: Open, b: Open): boolean =>
  a.name === b.name &&
  a.mode === b.mode &&
  a.lock === b.lock &&
  a.step === b.step &&
  a.cause === b.cause;

export class LaneCollector {
  readonly #cpus: Span[][];
  readonly #sleeps: Span[] = [];
  /** By CPU, or by the name of a sleeper. */
  readonly #open = new Map<number | string, Open>();
  readonly #operations = new Map<string, number>();
  /** The first step of an operation whose task the next change will name. */
  #starting: number | undefined;
  #count = 0;

  constructor(cpus: number) {
    this.#cpus = Array.from({ length: cpus }, () => []);
  }

  get full(): boolean {
    return this.#count >= MAX_SPANS;
  }

  /** `step` is the next step that the run will take. */
  note(change: LaneRecord | SleeperRecord, step: number): void {
    if (this.full) return;
    const onCpu = 'cpu' in change;
    if (onCpu && this.#starting !== undefined) this.#operations.set(change.name, this.#starting);
    if (onCpu) this.#starting = change.operation ? step : undefined;
    const key = onCpu ? change.cpu : change.name;
    const lane = onCpu ? (this.#cpus[change.cpu] ?? []) : this.#sleeps;
    this.#close(lane, this.#open.get(key), change.now);
    if (onCpu ? change.mode === 'idle' : !change.asleep) this.#open.delete(key);
    else this.#open.set(key, this.#begin(change, step));
  }

  lanes(): Lanes {
    return { cpus: this.#cpus, sleeps: this.#sleeps, cut: this.full };
  }

  #begin(change: LaneRecord | SleeperRecord, step: number): Open {
    const { now, name, pid, kind } = change;
    const mode = 'cpu' in change ? change.mode : 'asleep';
    const holder = isWait({ mode }) ? change.holder : '';
    return {
      from: now,
      mode,
      name,
      pid,
      lock: 'cpu' in change && !change.lock ? undefined : kind,
      step: (name ? this.#operations.get(name) : undefined) ?? step,
      holder,
      cause: holder ? this.#operations.get(holder) : undefined,
    };
  }

  #close(lane: Span[], open: Open | undefined, to: number): void {
    if (!open || to === open.from) return;
    const last = lane.at(-1);
    if (last?.to === open.from && alike(last, open)) {
      lane[lane.length - 1] = { ...last, to };
    } else {
      lane.push({ ...open, to });
      this.#count++;
    }
  }
}

/** The same lanes, for a run whose steps are numbered differently. */
export function renumber(lanes: Lanes, stepFor: (step: number) => number): Lanes {
  const move = (span: Span): Span => ({
    ...span,
    step: stepFor(span.step),
    cause: span.cause === undefined ? undefined : stepFor(span.cause),
  });
  return { ...lanes, cpus: lanes.cpus.map((it) => it.map(move)), sleeps: lanes.sleeps.map(move) };
}
