// Replays one trace several times over, on one machine.
import type { PolicyId } from '../../wasm/index.ts';
import { compile, type References, Simulator, withReferences } from '../scenario/index.ts';
import { fail, InputError } from '../text/index.ts';

export interface Trial {
  readonly policy: PolicyId;
  readonly frames: number;
  /** For Linux: as accesses to a mapping, and not as read() calls. */
  readonly mapped: boolean;
}

export interface Outcome extends Trial {
  readonly misses: number;
}

const OPERATIONS_PER_CALL = 16;
/** The words that the compiler gives to `references 0`, at the program's end. */
const PLACEHOLDER_WORDS = 3;

export const replayLine = ({ policy, frames, mapped }: Trial): string =>
  `p: replay ${policy} ${frames}${mapped && policy === 'linux' ? ' mapped' : ''}`;

/** RAM never runs short: it holds the cache, and the page tables of every mapped replay. */
function ramFor(trials: readonly Trial[], pages: number): number {
  const linux = trials.filter(({ policy }) => policy === 'linux');
  const cache = Math.min(pages, Math.max(0, ...linux.map(({ frames }) => frames)));
  return 4096 + cache + linux.length * Math.ceil(pages / 500);
}

export class Sweep {
  readonly outcomes: Outcome[] = [];
  readonly #simulator: Simulator;
  readonly #trials: readonly Trial[];

  private constructor(simulator: Simulator, trials: readonly Trial[]) {
    this.#simulator = simulator;
    this.#trials = trials;
    simulator.watch({
      onResult: ({ verb, status }) => {
        const trial = trials[this.outcomes.length];
        if (verb !== 'replay' || !trial) return;
        if (status !== 'ok') fail(undefined, `the replay ended with ${status}`);
        this.outcomes.push({
          ...trial,
          misses: simulator.machine.summary().counters.replay_misses,
        });
      },
      onMistake({ message }) {
        throw new InputError([{ message }]);
      },
    });
  }

  static async start(references: References, trials: readonly Trial[]): Promise<Sweep> {
    const settings = [
      `set ram ${ramFor(trials, references.pages)}p`,
      'set swap 0',
      'set min_free_kbytes 4',
    ];
    const program = compile(
      [...settings, 'spawn p', 'references 0', ...trials.map(replayLine)].join('\n'),
    );
    const words = withReferences(program.words.subarray(0, -PLACEHOLDER_WORDS), references);
    const simulator = await Simulator.start({ ...program, words });
    return new Sweep(simulator, trials);
  }

  /** Runs a little further, and returns false once every trial is done. */
  advance(): boolean {
    return this.#simulator.run(OPERATIONS_PER_CALL);
  }

  /** From 0 to 1. */
  get progress(): number {
    const { serial = 1, done = 0, count = 1 } = this.#simulator.machine.replays().at(-1) ?? {};
    return (serial - 1 + done / count) / this.#trials.length;
  }
}
