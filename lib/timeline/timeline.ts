// Any step of a run, on demand. The run is traced once to learn its steps; a step is then shown by
// restoring a checkpoint from before it, running again, and looking at its very tracepoint.

import type { Checkpoint, MachineView, Step } from '../../wasm/index.ts';
import { EVENT_NAMES } from '../../wasm/index.ts';
import type { Program, Settings } from '../scenario/index.ts';
import { Simulator } from '../scenario/index.ts';
import { InputError, MAX_PROBLEMS, number, type Problem, startOfLine } from '../text/index.ts';
import { LaneCollector } from './lanes.ts';
import type { Outline } from './outline.ts';
import { MAX_SAMPLES, type Sample } from './samples.ts';

export interface TimelineLimits {
  readonly maxSteps: number;
  /** The run ends, with no complaint, at the first command to end after this many steps. */
  readonly window: number;
  /** The bytes that all checkpoints together may take. */
  readonly checkpointBytes: number;
  /** The fewest steps between two checkpoints. */
  readonly checkpointSpacing: number;
}

/** Copies what it needs out of the machine, which moves on as soon as it returns. */
export type Capture<T> = (step: Step, machine: MachineView) => T;

const DEFAULT_LIMITS: TimelineLimits = {
  maxSteps: 20_000_000,
  window: Number.POSITIVE_INFINITY,
  checkpointBytes: 256 * 2 ** 20,
  checkpointSpacing: 4096,
};
const WHOLE_RUN_OPERATIONS = 256;
const ACCESS = EVENT_NAMES.indexOf('access');
const COMMAND_END = EVENT_NAMES.indexOf('command_end');
/** A step takes about as long to replay as this many bytes take to copy. */
const BYTES_PER_STEP = 128;

export class Timeline {
  readonly #simulator: Simulator;
  readonly #limits: TimelineLimits;
  #checkpoints: { step: number; bytes: number; state: Checkpoint }[] = [];
  #spacing: number;
  /** The step that the simulator will reach next. */
  #cursor = 0;

  #kinds = new Uint8Array(1024);
  #length = 0;
  readonly #commandEnds = [0];
  readonly #commandLines = [0];
  readonly #lanes: LaneCollector;
  readonly #samples: Sample[] = [];
  #accesses = 0;
  readonly #unmet: Problem[] = [];
  #mistake: Problem | undefined;

  private constructor(simulator: Simulator, limits: TimelineLimits) {
    this.#simulator = simulator;
    this.#limits = limits;
    this.#spacing = limits.checkpointSpacing;
    this.#lanes = new LaneCollector(Number(simulator.program.settings.cpus));
    this.#saveCheckpoint();
    this.#listen();
  }

  /** Call `extend` until it returns false; the caller may do other things in between. */
  static async start(program: Program, limits: Partial<TimelineLimits> = {}): Promise<Timeline> {
    return new Timeline(await Simulator.start(program), { ...DEFAULT_LIMITS, ...limits });
  }

  /** Traced to its end, without a pause. A mistake that stops the run is thrown. */
  static async whole(program: Program): Promise<Timeline> {
    const timeline = await Timeline.start(program);
    while (timeline.extend(WHOLE_RUN_OPERATIONS));
    if (timeline.#mistake) throw new InputError([timeline.#mistake]);
    return timeline;
  }

  /** Takes over a simulator in mid-run. Its next step then stands for the boot. */
  static resume(simulator: Simulator, limits: Partial<TimelineLimits> = {}): Timeline {
    return new Timeline(simulator, { ...DEFAULT_LIMITS, ...limits });
  }

  get settings(): Settings {
    return this.#simulator.settings;
  }

  /** The steps known so far. */
  get length(): number {
    return this.#length;
  }

  /** Traces that many more operations. Returns false once the run has ended. */
  extend(operations: number): boolean {
    const hadRoom = !this.#lanes.full;
    const more = this.#simulator.run(operations);
    if (hadRoom && this.#lanes.full) this.#listen();
    if (this.#cursor > this.#limits.maxSteps) this.#stopAtLimit();
    // What kswapd and the disk do after the last command belongs to no line.
    if (!more) this.#length = this.#lastCommandEnd + 1;
    if (!more || this.#mistake || this.#windowIsFull) return false;
    const since = this.#cursor - (this.#checkpoints.at(-1)?.step ?? 0);
    if (since >= this.#spacing && since * BYTES_PER_STEP >= this.#simulator.stateBytes) {
      this.#saveCheckpoint();
    }
    return true;
  }

  outline(): Outline {
    return {
      kinds: this.#kinds.slice(0, this.#length),
      commandEnds: Uint32Array.from(this.#commandEnds),
      commandLines: Uint32Array.from(this.#commandLines),
      lanes: this.#lanes.lanes(),
      samples: this.#samples,
      unmet: this.#unmet,
      warnings: this.#simulator.program.warnings,
      mistake: this.#mistake,
    };
  }

  /** Looks at each of some steps, given in rising order, in one replay. Only after the run's end. */
  capture<T>(steps: readonly number[], capture: Capture<T>): T[] {
    const simulator = this.#simulator;
    const captured: T[] = [];
    if (steps.some((step, index) => step <= (steps[index - 1] ?? -1) || step >= this.#length)) {
      throw new RangeError(`steps must rise, and lie between 0 and ${this.#length - 1}`);
    }
    simulator.watch({
      onEvent: () => {
        if (this.#cursor++ !== steps[captured.length]) return;
        captured.push(capture(simulator.step(), simulator.machine));
      },
    });
    try {
      for (let step = steps[0]; step !== undefined; step = steps[captured.length]) {
        this.#approach(step);
        while (this.#cursor <= step && simulator.run(1));
      }
    } catch (error) {
      this.#cursor = Number.POSITIVE_INFINITY; // events went uncounted, so start afresh next time
      throw error;
    }
    return captured;
  }

  /** Hearing of the lanes slows a run down, so it stops once they are full. */
  #listen(): void {
    const lanes = this.#lanes;
    this.#simulator.watch({
      onEvent: (kind) => this.#note(kind),
      ...(lanes.full ? {} : { onLane: (change) => lanes.note(change, this.#cursor) }),
      onSample: ({ name }) => this.#samples.length < MAX_SAMPLES && this.#noteSample(name),
      onUnmet: (describe) => this.#unmet.length < MAX_PROBLEMS && this.#unmet.push(describe()),
      onMistake: (problem) => {
        this.#mistake = problem;
      },
    });
  }

  /** Puts the simulator as close before `step` as it can be without running. */
  #approach(step: number): void {
    const checkpoint = this.#checkpoints.findLast((it) => it.step <= step);
    if (!checkpoint || (this.#cursor <= step && this.#cursor >= checkpoint.step)) return;
    this.#simulator.restore(checkpoint.state);
    this.#cursor = checkpoint.step;
  }

  get #lastCommandEnd(): number {
    return this.#commandEnds.at(-1) ?? 0;
  }

  get #windowIsFull(): boolean {
    return this.#lastCommandEnd >= this.#limits.window;
  }

  #note(kind: number): void {
    if (this.#cursor++ >= this.#limits.maxSteps || this.#windowIsFull) return;
    if (this.#length === this.#kinds.length) {
      const grown = new Uint8Array(this.#length * 2);
      grown.set(this.#kinds);
      this.#kinds = grown;
    }
    // A window ends with a command, unless that takes as long again.
    if (this.#length === 0 && Number.isFinite(this.#limits.window)) {
      this.#commandLines[0] = this.#simulator.line();
    } else if (kind === COMMAND_END || this.#length === 2 * this.#limits.window) {
      this.#commandEnds.push(this.#length);
      this.#commandLines.push(this.#simulator.line());
    }
    if (kind === ACCESS) this.#accesses++;
    this.#kinds[this.#length++] = kind;
  }

  #noteSample(name: string): void {
    const { machine } = this.#simulator;
    const [{ now }, counters] = [machine.summary(), machine.counters()];
    const [command, accesses] = [this.#commandEnds.length, this.#accesses];
    const { pgfault: faults, pgmajfault: majorFaults } = counters;
    this.#samples.push({ name, command, now, accesses, faults, majorFaults });
  }

  /** Keeps the commands that were traced whole. */
  #stopAtLimit(): void {
    const limit = number(this.#limits.maxSteps);
    this.#length = this.#lastCommandEnd + 1;
    this.#mistake = {
      message: `stepping is limited to ${limit} steps, those of hidden views included, so the run stops here; "mmscope run" has no such limit`,
      place: startOfLine(this.#simulator.line()),
    };
  }

  /** Over budget, every second checkpoint goes and the spacing doubles. The first always stays. */
  #saveCheckpoint(): void {
    const bytes = this.#simulator.stateBytes;
    const fits = (): boolean =>
      this.#checkpoints.reduce((sum, it) => sum + it.bytes, bytes) <= this.#limits.checkpointBytes;
    while (this.#checkpoints.length > 1 && !fits()) {
      this.#checkpoints = this.#checkpoints.filter((_, index) => index % 2 === 0);
      this.#spacing *= 2;
    }
    if (this.#checkpoints.length > 0 && !fits()) return;
    this.#checkpoints.push({ step: this.#cursor, bytes, state: this.#simulator.save() });
  }
}
