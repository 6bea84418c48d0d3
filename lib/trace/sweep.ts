// Replays one trace several times over, on one machine for each kernel.
import { groups, least, sum } from 'd3-array';
import { compile, type References, Simulator, withReferences } from '../scenario/index.ts';
import { fail, InputError } from '../text/index.ts';
import { isLinux, machineFor, type TracePolicy } from './policies.ts';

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

const OPERATIONS_PER_CALL = 16;
/** The words that the compiler gives to `references 0`, at the program's end. */
const PLACEHOLDER_WORDS = 3;

export const replayLine = ({ policy, frames, mapped }: Trial): string =>
  isLinux(policy)
    ? `p: replay linux ${frames}${mapped ? ' mapped' : ''}`
    : `p: replay ${policy} ${frames}`;

/** RAM never runs short: it holds the cache, and the page tables of every mapped replay. */
function ramFor(trials: readonly Trial[], pages: number): number {
  const linux = trials.filter(({ policy }) => isLinux(policy));
  const cache = Math.min(pages, Math.max(0, ...linux.map(({ frames }) => frames)));
  return 4096 + cache + linux.length * Math.ceil(pages / 500);
}

interface Machine {
  readonly simulator: Simulator;
  readonly trials: readonly Trial[];
  finished: number;
}

async function boot(
  references: References,
  trials: readonly Trial[],
  settings: string,
): Promise<Machine> {
  const ram = [`set ram ${ramFor(trials, references.pages)}p`, 'set min_free_kbytes 4'];
  const program = compile(
    [...ram, settings, 'spawn p', 'references 0', ...trials.map(replayLine)].join('\n'),
  );
  const words = withReferences(program.words.subarray(0, -PLACEHOLDER_WORDS), references);
  return { simulator: await Simulator.start({ ...program, words }), trials, finished: 0 };
}

export class Sweep {
  /** In the order of the trials. */
  readonly outcomes: Outcome[] = [];
  readonly #machines: readonly Machine[];
  readonly #trials: readonly Trial[];

  private constructor(machines: readonly Machine[], trials: readonly Trial[]) {
    this.#machines = machines;
    this.#trials = trials;
    for (const machine of machines)
      machine.simulator.watch({
        onResult: ({ verb, status }) => verb === 'replay' && this.#finishTrial(machine, status),
        onMistake({ message }) {
          throw new InputError([{ message }]);
        },
      });
  }

  static async start(references: References, trials: readonly Trial[]): Promise<Sweep> {
    const byMachine = groups(trials, ({ policy, seed }) => machineFor(policy, seed).join('\n'));
    const machines = byMachine.map(([settings, own]) => boot(references, own, settings));
    return new Sweep(await Promise.all(machines), trials);
  }

  #finishTrial(machine: Machine, status: string): void {
    if (status !== 'ok') fail(undefined, `the replay ended with ${status}`);
    const trial = machine.trials[machine.finished++] as Trial;
    const misses = machine.simulator.machine.summary().counters.replay_misses;
    const earlier = this.#machines.flatMap(({ trials, finished }) => trials.slice(0, finished));
    const place = earlier.filter(
      (it) => this.#trials.indexOf(it) < this.#trials.indexOf(trial),
    ).length;
    this.outcomes.splice(place, 0, { ...trial, misses });
  }

  /** The one whose next trial comes first. */
  get #next(): Machine | undefined {
    const busy = this.#machines.filter(({ trials, finished }) => finished < trials.length);
    return least(busy, ({ trials, finished }: Machine) =>
      this.#trials.indexOf(trials[finished] as Trial),
    );
  }

  /** Runs a little further, and returns false once every trial is done. */
  advance(): boolean {
    this.#next?.simulator.run(OPERATIONS_PER_CALL);
    return this.#next !== undefined;
  }

  /** From 0 to 1. */
  get progress(): number {
    const done = sum(this.#machines, ({ simulator }) => {
      const { serial = 1, done = 0, count = 1 } = simulator.machine.replays().at(-1) ?? {};
      return serial - 1 + done / count;
    });
    return done / this.#trials.length;
  }
}
