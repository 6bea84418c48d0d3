// The one doorway to the WebAssembly module. No pointer goes further than this folder.
import { type Message, readMessage, readString, wordAt } from './messages.ts';
import { moduleBytes } from './module-bytes.ts';

/** The questions of core/inspect/inspect.h, and the core's other entry points. */
export interface Calls {
  scenario_run(operations: number): number;
  run_slice(operations: number): number;
  observe(tracing: number, reporting: number, values: number): void;
  command_line(): number;
  describe_event(): void;
  describe_machine(): void;
  describe_settings(): void;
  describe_dangling(): void;
  describe_page_use(pfn: number): void;
  describe_command(): void;
  describe_tlb(): void;
  describe_cpu_tlb(cpu: number): void;
  describe_stand(cpu: number): void;
  describe_frame(pfn: number): void;
  describe_tasks(pid: number, limit: number): void;
  count_tasks_before(pid: number): number;
  describe_vmas(pid: number, first: number, limit: number): void;
  count_vmas_before(pid: number, address: bigint): number;
  describe_chain(pid: number, address: bigint): void;
  describe_label(pid: number, address: bigint): void;
  describe_labels(pid: number): void;
  describe_entries(pid: number, start: bigint, end: bigint): void;
  describe_usage(pid: number): void;
  describe_smaps(pid: number, start: bigint, end: bigint): void;
  describe_heap(pid: number, start: bigint, end: bigint, limit: number): void;
  score_process(pages: bigint, adjustment: number, total: bigint): bigint;
  describe_buddyinfo(): void;
  describe_blocks(first: number, end: number): void;
  describe_caches(): void;
  describe_slabs(id: number, limit: number): void;
  describe_tables(pid: number, limit: number): void;
  describe_walk(pid: number, address: bigint): void;
  describe_mmu(): void;
  describe_geometry(): void;
  describe_given(pid: number, start: bigint, end: bigint, limit: number): void;
  describe_segments(pid: number): void;
  describe_tlb_ways(): void;
  tlb_set_of(pid: number, address: bigint): number;
  describe_anon_vma(id: number, limit: number): void;
  observe_lanes(on: number): void;
  describe_lock_totals(): void;
  describe_locks(onlyContended: number): void;
  describe_parties(serial: number, limit: number): void;
  describe_profile(): void;
  describe_areas(pid: number): void;
  describe_area_tree(pid: number, address: bigint, whole: number): void;
  describe_owners(limit: number): void;
  describe_replays(): void;
  begin_trial(policy: number, frames: number, seed: number): number;
  continue_trial(policy: number, from: number, to: number): number;
  begin_two_lists(frames: number, mapped: number, is61: number): number;
  continue_two_lists(lists: number, from: number, to: number): number;
  begin_distances(): number;
  continue_distances(tree: number, from: number, to: number): void;
  end_distances(tree: number): number;
  describe_zone(): void;
  describe_evictions(): void;
  describe_swap_slots(first: number, limit: number): void;
  describe_files(): void;
  describe_file_pages(id: number, first: bigint, limit: number): void;
  describe_lanes(): void;
  describe_cpus(): void;
  describe_cgroups(): void;
  describe_oom_scores(cgroup: number): void;
  describe_commit(): void;
  describe_shadows(limit: number): void;
  describe_lru(cgroup: number, list: number, limit: number, fromTail: number): void;
  describe_mappers(pfn: number, first: number, limit: number): void;
  describe_rmap(pfn: number, limit: number): void;
}

interface Exports extends Calls {
  memory: WebAssembly.Memory;
  input_buffer(words: number): number;
  boot(): void;
  state_spans(): number;
  counters(): number;
  reserve_memory(end: number): void;
  check_machine(): number;
  classify_frames(): number;
}

export interface Listener {
  event?(kind: number): void;
  record?(message: Message): void;
}

export type Checkpoint = readonly { readonly start: number; readonly bytes: Uint8Array }[];

/** The core trapped. That instance does no more work, but a new one can be started. */
export class CoreCrash extends Error {
  override readonly name: string = 'CoreCrash';
}

/** The machine's state outgrew what WebAssembly can hold. */
export class CoreFull extends CoreCrash {
  override readonly name = 'CoreFull';
}

/** The browser will not run WebAssembly here. */
class CoreBlocked extends Error {
  override readonly name = 'CoreBlocked';
}

/** JavaScript needs some hundred bytes for each record, and running out of them cannot be caught. */
export const MAX_RECORDS = 500_000;

/** A question had more than MAX_RECORDS answers. The core itself is unharmed. */
export class AnswerTooLong extends Error {
  override readonly name = 'AnswerTooLong';
}

async function compileModule(): Promise<WebAssembly.Module> {
  const bytes = moduleBytes();
  try {
    return await WebAssembly.compile(bytes);
  } catch {
    throw new CoreBlocked(
      "WebAssembly is blocked here; a Content-Security-Policy must allow 'wasm-unsafe-eval' in script-src",
    );
  }
}

const SPANS = 3;
let compiled: Promise<WebAssembly.Module> | undefined;

export class Core {
  listener: Listener = {};
  private exports!: Exports;
  private view = new Uint32Array(0);
  private answers: Message[] | undefined;
  private crash: CoreCrash | undefined;
  private thrown: { error: unknown } | undefined;

  private constructor() {}

  /** Unpacks and compiles the module, once. Any failure is told again at each boot. */
  static prepare(): Promise<WebAssembly.Module> {
    compiled ??= compileModule();
    return compiled;
  }

  static async #instantiate(): Promise<Core> {
    const core = new Core();
    const instance = await WebAssembly.instantiate(await Core.prepare(), core.imports());
    core.exports = instance.exports as unknown as Exports;
    return core;
  }

  /** With `spent`, it boots in that one's memory, whose pages the host need not supply again. */
  static async boot(
    settings: readonly bigint[],
    program: BigInt64Array,
    spent?: Core,
  ): Promise<Core> {
    const core = spent && !spent.crash ? spent : await Core.#instantiate();
    core.listener = {};
    core.call(() => {
      const pointer = core.exports.input_buffer(program.length);
      const input = new BigInt64Array(core.memory, pointer, settings.length + program.length);
      input.set(settings);
      input.set(program, settings.length);
      core.exports.boot();
    });
    return core;
  }

  call<T>(action: (calls: Calls) => T): T {
    if (this.crash) throw this.crash;
    let result: T;
    try {
      result = action(this.exports);
    } catch (error) {
      this.crash ??= new CoreCrash(error instanceof Error ? error.message : String(error));
      throw this.crash;
    }
    const { thrown } = this;
    this.thrown = undefined;
    if (thrown) throw thrown.error;
    return result;
  }

  /** Asks a question, also from inside a listener, and returns the records that answer it. */
  ask(question: (calls: Calls) => void): Message[] {
    const answers: Message[] = [];
    this.answers = answers;
    try {
      this.call(question);
    } finally {
      this.answers = undefined;
    }
    return answers;
  }

  /** The first invariant that does not hold, if any. */
  check(): string | undefined {
    const rule = this.call(() => this.exports.check_machine());
    return rule ? readString(this.memory, rule) : undefined;
  }

  /** In the order of COUNTER_NAMES. Every step and sample reads them all, so they are not sent as records. */
  counters(count: number): number[] {
    const start = this.call(() => this.exports.counters());
    return Array.from({ length: count }, (_, at) => wordAt(this.halves, start / 8 + at));
  }

  /** A place in FRAME_CLASS for each of the machine's frames. */
  frameClasses(frames: number): Uint8Array {
    const start = this.call(() => this.exports.classify_frames());
    return new Uint8Array(this.memory, start, frames).slice();
  }

  /** A copy of the array that a call returns. */
  words(action: (calls: Calls) => number, length: number): Uint32Array {
    const start = this.call(action);
    return new Uint32Array(this.memory, start, length).slice();
  }

  get stateBytes(): number {
    return this.spans().reduce((sum, { bytes }) => sum + bytes.length, 0);
  }

  save(): Checkpoint {
    return this.spans().map(({ start, bytes }) => ({ start, bytes: bytes.slice() }));
  }

  restore(checkpoint: Checkpoint): void {
    for (const { start, bytes } of checkpoint) {
      // Another instance may have saved it, whose memory had grown further.
      this.call(() => this.exports.reserve_memory(start + bytes.length));
      new Uint8Array(this.memory).set(bytes, start);
    }
  }

  private get memory(): ArrayBuffer {
    return this.exports.memory.buffer;
  }

  /** A view is emptied when the memory grows. */
  private get halves(): Uint32Array<ArrayBuffer> {
    if (this.view.length === 0) this.view = new Uint32Array(this.memory);
    return this.view;
  }

  private spans(): Checkpoint {
    const view = new DataView(this.memory, this.exports.state_spans());
    return Array.from({ length: SPANS }, (_, index) => {
      const start = view.getUint32(index * 8, true);
      return {
        start,
        bytes: new Uint8Array(this.memory, start, view.getUint32(index * 8 + 4, true)),
      };
    });
  }

  /** An exception must not pass through the C frames, so it waits until the call has ended. */
  private shielded(handle: (argument: number) => void): (argument: number) => void {
    let held: { error: unknown } | undefined;
    return (argument) => {
      if (this.thrown && this.thrown === held) return;
      try {
        handle(argument);
      } catch (error) {
        held = { error };
        this.thrown = held;
      }
    };
  }

  private imports(): WebAssembly.Imports {
    const host = {
      event: this.shielded((kind) => this.listener.event?.(kind)),
      record: this.shielded((pointer) => {
        const message = readMessage(this.halves, pointer);
        if (!this.answers) this.listener.record?.(message);
        else if (this.answers.push(message) > MAX_RECORDS) throw new AnswerTooLong();
      }),
      panic: (file: number, line: number, what: number): void => {
        const [path, condition] = [file, what].map((text) => readString(this.memory, text));
        this.crash = new CoreCrash(`${path}:${line}: BUG_ON(${condition})`);
      },
      full: (): void => {
        this.crash = new CoreFull(
          "the machine's state outgrew the 2 GiB that the simulator can use",
        );
      },
    };
    return { host };
  }
}
