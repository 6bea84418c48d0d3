// One machine running one compiled scenario.

import type { Message } from '../../wasm/index.ts';
import {
  type Checkpoint,
  type CommandRecord,
  Core,
  currentStep,
  type LaneRecord,
  MachineView,
  PROGRESS,
  type SampleRecord,
  type SleeperRecord,
  type Step,
} from '../../wasm/index.ts';
import type { Problem } from '../text/index.ts';
import type { Program } from './compile.ts';
import { mistakeProblem, unmetProblem } from './mistakes.ts';
import { coreSettings, type Settings, settingsInForce } from './settings.ts';

/** Each is called from inside the core, where the machine can be looked at but not run. */
export interface Watcher {
  /** At each tracepoint, with its place in EVENT_NAMES. `Simulator.step` has the rest. */
  onEvent?(kind: number): void;
  onResult?(command: CommandRecord): void;
  /** Each value that a `read` finds, before the result with that ordinal. */
  onValue?(value: number, ordinal: number): void;
  /** How many of one command's values it is told. Telling takes longer than reading. */
  readonly maxValues?: number | undefined;
  /** A `sample` line. Running just `operation` operations from the boot stops right before it. */
  onSample?(sample: SampleRecord): void;
  /** What a CPU does from now on, or a sleep for a lock that starts or ends. */
  onLane?(change: LaneRecord | SleeperRecord): void;
  /** The OOM killer has chosen this process. */
  onVictim?(process: string): void;
  /** An `expect` that did not hold. The scenario goes on. */
  onUnmet?(describe: () => Problem): void;
  /** A mistake that ends the scenario. */
  onMistake?(problem: Problem): void;
}

export class Simulator {
  readonly program: Program;
  readonly machine: MachineView;
  /** Those in force at the start. */
  readonly settings: Settings;
  readonly #core: Core;

  private constructor(program: Program, core: Core) {
    this.program = program;
    this.machine = new MachineView(core);
    this.settings = settingsInForce(program.settings, this.machine);
    this.#core = core;
  }

  /** It takes over the memory of `spent`, which must not be used again. */
  static async start(program: Program, spent?: Simulator): Promise<Simulator> {
    const settings = coreSettings(program.settings);
    return new Simulator(
      program,
      await Core.boot(settings, program.words, spent ? spent.#core : undefined),
    );
  }

  watch(watcher: Watcher): void {
    this.#core.listener = {
      event: watcher.onEvent,
      record: (message) => this.#deliver(message, watcher),
    };
    const values = watcher.onValue ? (watcher.maxValues ?? 2 ** 32 - 1) : 0;
    this.#core.call((it) => it.observe(watcher.onEvent ? 1 : 0, watcher.onResult ? 1 : 0, values));
    this.#core.call((it) => it.observe_lanes(watcher.onLane ? 1 : 0));
  }

  /** Takes that many steps of the scheduler, each with at most one operation. False once it has ended. */
  run(operations: number): boolean {
    return this.#core.call((it) => it.scenario_run(operations)) === PROGRESS.running;
  }

  /** Runs for a moment, however long each operation takes. Returns how many, or 0 once it has ended. */
  runSlice(most = Number.POSITIVE_INFINITY): number {
    return this.#core.call((it) => it.run_slice(Math.min(most, 2 ** 30)));
  }

  runToEnd(): void {
    // In short calls, since an engine switches to its optimised code only between them.
    while (this.run(1024));
  }

  /** The tracepoint that `onEvent` is being told of. */
  step(): Step {
    return currentStep(this.#core);
  }

  /** The scenario line of the latest command. */
  line(): number {
    return this.#core.call((it) => it.command_line());
  }

  /** The first invariant that is broken, if any. Call between commands, or from `onResult`. */
  check(): string | undefined {
    return this.#core.check();
  }

  /** The size of a checkpoint taken now. */
  get stateBytes(): number {
    return this.#core.stateBytes;
  }

  save(): Checkpoint {
    return this.#core.save();
  }

  /** Takes only a checkpoint of a run of the same program, with the same settings. */
  restore(checkpoint: Checkpoint): void {
    this.#core.restore(checkpoint);
  }

  #deliver(message: Message, watcher: Watcher): void {
    if (message.name === 'command') watcher.onResult?.(message.fields);
    else if (message.name === 'read_value')
      watcher.onValue?.(message.fields.value, message.fields.ordinal);
    else if (message.name === 'lane' || message.name === 'sleeper')
      watcher.onLane?.(message.fields);
    else if (message.name === 'victim') watcher.onVictim?.(message.fields.process);
    else if (message.name === 'sample') watcher.onSample?.(message.fields);
    else if (message.name === 'unmet')
      watcher.onUnmet?.(() => unmetProblem(this.program, message.fields));
    else if (message.name === 'mistake')
      watcher.onMistake?.(mistakeProblem(this.program, message.fields));
  }
}
