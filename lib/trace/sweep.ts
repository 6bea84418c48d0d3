// Replays one trace several times over, a stretch at a time.
import { Core, linuxTrial, lruTrial, type Stretch, textbookTrial } from '../../wasm/index.ts';
import {
  compile,
  coreSettings,
  policyId,
  type References,
  SETTINGS,
  withReferences,
} from '../scenario/index.ts';
import { isLinux, type TracePolicy } from './policies.ts';

export interface Trial {
  readonly policy: TracePolicy;
  readonly frames: number;
  /** For Linux: as accesses to a mapping, and not as read() calls. */
  readonly mapped: boolean;
  /** For `random`. */
  readonly seed?: number | undefined;
}

export interface Outcome extends Trial {
  readonly misses: number;
}

/** References in one call. An engine switches to its optimised code only between calls. */
const STRETCH = 2 ** 15;
/** The words that the compiler gives to `references 0`, at the program's end. */
const PLACEHOLDER_WORDS = 3;

/** The scenario's line for the same replay, step by step. */
export const replayLine = ({ policy, frames, mapped }: Trial): string =>
  isLinux(policy)
    ? `p: replay linux ${frames}${mapped ? ' mapped' : ''}`
    : `p: replay ${policy} ${frames}`;

async function machineWith(references: References): Promise<Core> {
  const { settings, words } = compile('set swap 0\nreferences 0');
  const code = words.subarray(0, -PLACEHOLDER_WORDS);
  const core = await Core.boot(coreSettings(settings), withReferences(code, references));
  core.call((it) => it.scenario_run(STRETCH));
  return core;
}

function begin(core: Core, { policy, frames, mapped, seed }: Trial): Stretch {
  return policy === 'linux' || policy === 'linux-6.1'
    ? linuxTrial(core, frames, mapped, policy === 'linux-6.1')
    : textbookTrial(core, policyId(policy), frames, seed ?? SETTINGS.seed.initial);
}

export class Sweep {
  /** In the order of the trials. */
  readonly outcomes: Outcome[] = [];
  readonly #core: Core;
  readonly #count: number;
  readonly #pages: number;
  readonly #trials: readonly Trial[];
  readonly #work = this.#run();
  #lruCurve: Uint32Array | undefined;
  /** The references that the present trial has taken. */
  #done = 0;

  private constructor(core: Core, { count, pages }: References, trials: readonly Trial[]) {
    this.#core = core;
    this.#count = count;
    this.#pages = pages;
    this.#trials = trials;
  }

  static async start(references: References, trials: readonly Trial[]): Promise<Sweep> {
    return new Sweep(await machineWith(references), references, trials);
  }

  /** Runs a little further, and returns false once every trial is done. */
  advance(): boolean {
    return !this.#work.next().done;
  }

  /** From 0 to 1. */
  get progress(): number {
    return (this.outcomes.length + this.#done / this.#count) / this.#trials.length;
  }

  /** LRU's misses with 1 frame, 2, and so on. It is worked out if LRU has several trials. */
  get lruCurve(): Uint32Array | undefined {
    return this.#lruCurve;
  }

  *#run(): Generator<void> {
    const wantsCurve = this.#trials.filter(({ policy }) => policy === 'lru').length > 1;
    for (const trial of this.#trials) {
      const misses = yield* wantsCurve && trial.policy === 'lru'
        ? this.#readOffCurve(trial)
        : this.#replay(trial);
      this.outcomes.push({ ...trial, misses });
    }
  }

  *#pass(take: (from: number, to: number) => void): Generator<void> {
    for (; this.#done < this.#count; this.#done += STRETCH) {
      yield;
      take(this.#done, Math.min(this.#done + STRETCH, this.#count));
    }
    this.#done = 0;
  }

  *#replay(trial: Trial): Generator<void, number> {
    const missesIn = begin(this.#core, trial);
    let misses = 0;
    yield* this.#pass((from, to) => {
      misses += missesIn(from, to);
    });
    return misses;
  }

  *#readOffCurve({ frames }: Trial): Generator<void, number> {
    if (!this.#lruCurve) {
      const { take, end } = lruTrial(this.#core);
      yield* this.#pass(take);
      this.#lruCurve = end(this.#pages);
    }
    return this.#lruCurve[Math.min(frames, this.#pages) - 1] as number;
  }
}
