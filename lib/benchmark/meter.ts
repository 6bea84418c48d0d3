// One run of a workload at full speed, keeping only its samples.

import type { Checkpoint } from '../../wasm/index.ts';
import type { Program } from '../scenario/index.ts';
import { Simulator } from '../scenario/index.ts';
import { fail, InputError, MAX_PROBLEMS, type Problem, startOfLine } from '../text/index.ts';
import type { Measurement, Sample } from './measurement.ts';
import { expectedSamples } from './samples.ts';

/** Each takes about a kilobyte, and may become a point of several charts. */
const MAX_SAMPLES = 20_000;

/** The machine after that many operations. Any simulator of the same program can take it up. */
export interface SavedState {
  readonly operation: number;
  readonly state: Checkpoint;
}

export class Meter {
  readonly #simulator: Simulator;
  readonly #expected: number;
  readonly #samples: Sample[] = [];
  readonly #unmet: Problem[] = [];
  #finished = false;
  #operations = 0;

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
    const operations = this.#simulator.runSlice();
    this.#operations += operations;
    this.#finished = operations === 0;
    return !this.#finished;
  }

  get stateBytes(): number {
    return this.#simulator.stateBytes;
  }

  save(): SavedState {
    return { operation: this.#operations, state: this.#simulator.save() };
  }

  get measurement(): Measurement {
    return {
      parameters: this.#simulator.program.parameters,
      samples: [...this.#samples],
      expected: this.#expected,
      finished: this.#finished,
      bytes: this.stateBytes,
      unmet: [...this.#unmet],
    };
  }

  #note(name: string, operation: number): void {
    const { machine } = this.#simulator;
    if (this.#samples.length === MAX_SAMPLES) {
      fail(startOfLine(this.#simulator.line()), `a run is limited to ${MAX_SAMPLES} samples`);
    }
    const { cpus: _, ...time } = machine.time();
    const sample = { name, operation, counters: machine.summary().counters, time };
    const profile = name && Object.fromEntries(machine.profile().map((it) => [it.function, it.ns]));
    this.#samples.push(profile ? { ...sample, profile } : sample);
  }
}
