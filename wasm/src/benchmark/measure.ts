// One run of a workload at full speed, keeping only its samples.
import type { Counters } from '../machine-view.ts';
import { InputError, type Problem } from '../problem.ts';
import type { Program } from '../scenario/compile.ts';
import { MAX_PROBLEMS } from '../scenario/parse.ts';
import { Simulator } from '../simulator.ts';
import type { Values } from './benchmark.ts';
import type { TimeName } from './formula.ts';
import { expectedSamples } from './samples.ts';

export interface Sample {
  /** Empty for the samples that make up a curve. */
  readonly name: string;
  /** The operations that ran before it, which is how to come back to this moment. */
  readonly operation: number;
  readonly counters: Counters;
  /** In modelled nanoseconds. */
  readonly time: Readonly<Record<TimeName, number>>;
}

export interface Measurement {
  /** All the scenario's, with those that it worked out from others. */
  readonly parameters: Values;
  readonly samples: readonly Sample[];
  /** How many there will be, as far as the scenario's text tells. */
  readonly expected: number;
  readonly finished: boolean;
  /** The `expect` lines that did not hold. */
  readonly unmet: readonly Problem[];
}

export const NOT_STARTED: Measurement = {
  parameters: {},
  samples: [],
  expected: 0,
  finished: false,
  unmet: [],
};

const OPERATIONS_PER_CALL = 1024;
/** Each takes about a kilobyte, and may become a point of several charts. */
const MAX_SAMPLES = 20_000;

export class Meter {
  readonly #simulator: Simulator;
  readonly #expected: number;
  readonly #samples: Sample[] = [];
  readonly #unmet: Problem[] = [];
  #finished = false;

  private constructor(simulator: Simulator) {
    this.#simulator = simulator;
    this.#expected = expectedSamples(simulator.program);
    simulator.watch({
      onSample: ({ name, operation }) => this.#note(name, operation),
      onUnmet: (describe) => this.#unmet.length < MAX_PROBLEMS && this.#unmet.push(describe()),
      onMistake(problem) {
        throw new InputError([problem]);
      },
    });
  }

  static async start(program: Program): Promise<Meter> {
    return new Meter(await Simulator.start(program));
  }

  /** Runs a little further, and returns false once the run has ended. A mistake in it throws. */
  advance(): boolean {
    this.#finished = !this.#simulator.run(OPERATIONS_PER_CALL);
    return !this.#finished;
  }

  get measurement(): Measurement {
    return {
      parameters: this.#simulator.program.parameters,
      samples: [...this.#samples],
      expected: this.#expected,
      finished: this.#finished,
      unmet: [...this.#unmet],
    };
  }

  #note(name: string, operation: number): void {
    const { machine } = this.#simulator;
    if (this.#samples.length === MAX_SAMPLES) {
      const place = { line: this.#simulator.line(), column: 1, length: 0 };
      throw new InputError([{ place, message: `a run is limited to ${MAX_SAMPLES} samples` }]);
    }
    const { cpus: _, ...time } = machine.time();
    this.#samples.push({ name, operation, counters: machine.summary().counters, time });
  }
}

/** From 0 to 1. Samples are the only milestones that a run has. */
export function progressOf(measurements: readonly Measurement[]): number {
  const share = ({ finished, samples, expected }: Measurement): number =>
    finished ? 1 : samples.length / (Math.max(expected, samples.length) + 1);
  return measurements.reduce((sum, it) => sum + share(it), 0) / measurements.length;
}
