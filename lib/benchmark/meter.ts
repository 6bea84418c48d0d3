// One run of a workload at full speed, keeping only its samples.

import type { Checkpoint } from '../../wasm/index.ts';
import type { Program } from '../scenario/index.ts';
import { Simulator } from '../scenario/index.ts';
import { fail, InputError, MAX_PROBLEMS, type Problem, startOfLine } from '../text/index.ts';
import type { Measurement, Sample } from './measurement.ts';
import { expectedSamples } from './samples.ts';

/** Each takes about a kilobyte, and may become a point of several charts. */
const MAX_SAMPLES = 20_000;

/** Of an automatic curve. At twice this, every second one goes. */
const CURVE_POINTS = 150;

/** The machine after that many operations. Any simulator of the same program can take it up. */
export interface SavedState {
  readonly operation: number;
  readonly state: Checkpoint;
}

export class Meter {
  readonly #simulator: Simulator;
  readonly #expected: number;
  #samples: Sample[] = [];
  /** The operations between samples, if they are automatic. */
  #stride: number | undefined;
  readonly #unmet: Problem[] = [];
  #finished = false;
  #operations = 0;

  private constructor(simulator: Simulator, automatic: boolean) {
    this.#simulator = simulator;
    this.#expected = automatic ? 2 * CURVE_POINTS : expectedSamples(simulator.program);
    this.#stride = automatic ? 1 : undefined;
    if (automatic) this.#note('', 0);
    simulator.watch({
      onSample: ({ name, operation }) => automatic || this.#note(name, operation),
      onUnmet: (describe) => this.#unmet.length < MAX_PROBLEMS && this.#unmet.push(describe()),
      onMistake(problem) {
        throw new InputError([problem]);
      },
    });
  }

  /**
   * With `automatic`, it ignores the scenario's samples, and takes a curve of its own and one named `end`.
   * It takes over the memory of `spent`, which must not be used again.
   */
  static async start(program: Program, automatic = false, spent?: Meter): Promise<Meter> {
    return new Meter(
      await Simulator.start(program, spent ? spent.#simulator : undefined),
      automatic,
    );
  }

  /** Runs a little further, and returns false once the run has ended. A mistake in it throws. */
  advance(): boolean {
    const stride = this.#stride;
    const operations = this.#simulator.runSlice(stride && stride - (this.#operations % stride));
    this.#operations += operations;
    this.#finished = operations === 0;
    if (stride) this.#followCurve(stride);
    return !this.#finished;
  }

  #followCurve(stride: number): void {
    if (this.#finished) for (const name of ['', 'end']) this.#note(name, this.#operations);
    else if (this.#operations % stride === 0) this.#note('', this.#operations);
    if (this.#finished || this.#samples.length <= 2 * CURVE_POINTS) return;
    this.#stride = 2 * stride;
    this.#samples = this.#samples.filter((_, index) => index % 2 === 0);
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
    const sample = { name, operation, counters: machine.counters(), time };
    const profile = name && Object.fromEntries(machine.profile().map((it) => [it.function, it.ns]));
    this.#samples.push(profile ? { ...sample, profile } : sample);
  }
}
