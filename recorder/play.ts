// One run of a scenario on a real kernel.

import type { CommandResult } from '../lib/scenario/index.ts';
import { fail, hex, quote } from '../lib/text/index.ts';
import { ADVICE } from '../wasm/index.ts';
import { PAGE } from './arch.ts';
import { hugeCountersSince, setHugePages } from './huge.ts';
import type { Kernel } from './kernel.ts';
import type { Machine } from './machine.ts';
import { observe } from './observe.ts';
import { hasFlag, type Plan, type Step } from './plan.ts';
import { MAX_PUPPETS, MAX_VALUES, Puppet, type Reply } from './puppet.ts';
import { asRecording, type ObservedProcess, type Recording } from './recording.ts';

const MAP = {
  shared: 1,
  private: 2,
  fixed: 0x10,
  anonymous: 0x20,
  growsdown: 0x100,
  populate: 0x8000,
};
const MREMAP = { mayMove: 1, fixed: 2 };
const MADV = {
  [ADVICE.dontneed]: 4,
  [ADVICE.free]: 8,
  [ADVICE.hugepage]: 14,
  [ADVICE.nohugepage]: 15,
};
const FIRST_FILE_FD = 20;
const PAGE_BYTES = BigInt(PAGE);
/** One pass is not enough, since a page must be aged and written back before it can go. */
const RECLAIM_PASSES = 4;

type Span = readonly [start: bigint, length: bigint];
type Outcome = Omit<CommandResult, 'line'>;

interface Process {
  readonly puppet: Puppet;
  readonly labels: Map<string, Span>;
  /** Where its heap starts, once the scenario has said so. */
  heap?: bigint | undefined;
}

/** Numbered, since a scenario's names may be longer than the guest takes. */
const pathOf = (index: number): string => `/disk/${index}`;

function spanOf({ labels }: Process, { range, byte, place }: Step): Span {
  // A page holds one number, which a puppet keeps in its first word.
  if (byte !== undefined) return [byte - (byte % PAGE_BYTES), PAGE_BYTES];
  const { label, first, end } = range;
  const whole =
    labels.get(label) ?? fail(place, `on Linux there is no mapping ${quote(label)} here`);
  if (first === undefined) return whole;
  return [whole[0] + first * PAGE_BYTES, ((end ?? first + 1n) - first) * PAGE_BYTES];
}

function mapFlags(step: Step): number {
  const asked = (['fixed', 'growsdown', 'populate'] as const).filter((it) => hasFlag(step, it));
  const kind =
    (hasFlag(step, 'shared') ? MAP.shared : MAP.private) | (step.file ? 0 : MAP.anonymous);
  return asked.reduce((flags, it) => flags | MAP[it], kind);
}

class Run {
  readonly #stackLimit: number;
  readonly #machine: Machine;
  readonly #processes = new Map<string, Process>();
  readonly #files: string[] = [];

  constructor(machine: Machine, stackLimit: number) {
    this.#stackLimit = stackLimit;
    this.#machine = machine;
  }

  async perform(step: Step): Promise<Outcome> {
    if (step.verb === 'file') await this.#makeFile(step);
    else if (step.verb === 'spawn') await this.#spawn(step);
    else if (step.verb === 'reclaim') await this.#reclaim();
    else if (step.verb === 'fork') await this.#fork(step);
    else if (step.verb === 'exit') await this.#exit(step);
    else return this.#call(step);
    return { status: 'ok' };
  }

  async observe(kernel?: Kernel): Promise<Record<string, ObservedProcess>> {
    const files = new Map(this.#files.map((name, index) => [pathOf(index), name]));
    const seen: [string, ObservedProcess][] = [];
    for (const [name, { puppet }] of this.#processes) {
      seen.push([name, await observe(puppet, files, kernel)]);
    }
    return Object.fromEntries(seen);
  }

  /** Leaves the guest's slots and disk free for the next run. */
  async clear(): Promise<void> {
    for (const { puppet } of this.#processes.values()) await puppet.exit();
    for (const index of this.#files.keys()) await this.#machine.ask(`file ${pathOf(index)} 0`);
  }

  #actor({ process, place }: Step): Process {
    return (
      this.#processes.get(process) ?? fail(place, `there is no process ${quote(process)} here`)
    );
  }

  #slotFor({ made, place }: Step): number {
    if (this.#processes.has(made)) fail(place, `there is already a process ${quote(made)}`);
    const taken = new Set([...this.#processes.values()].map(({ puppet }) => puppet.slot));
    const slot = [...Array(MAX_PUPPETS).keys()].find((it) => !taken.has(it));
    return slot ?? fail(place, `the recorder is limited to ${MAX_PUPPETS} live processes`);
  }

  async #makeFile({ made, size, place }: Step): Promise<void> {
    if (this.#files.includes(made)) fail(place, `there is already a file ${quote(made)}`);
    await this.#machine.ask(`file ${pathOf(this.#files.push(made) - 1)} ${size / PAGE_BYTES}`);
  }

  async #spawn(step: Step): Promise<void> {
    const puppet = await Puppet.spawn(this.#machine, this.#slotFor(step));
    this.#processes.set(step.made, { puppet, labels: new Map() });
    await puppet.order('stack_limit', [
      Math.min(this.#stackLimit, 2 ** this.#machine.arch.wordBits - 1),
    ]);
    for (const index of this.#files.keys()) {
      await puppet.order('open', [FIRST_FILE_FD + index], pathOf(index));
    }
  }

  async #reclaim(): Promise<void> {
    for (let pass = 0; pass < RECLAIM_PASSES; pass++) {
      await this.#machine.ask('sync');
      await this.#machine.ask('put /cgroup/memory.reclaim 1G');
    }
  }

  async #fork(step: Step): Promise<void> {
    const { puppet, labels, heap } = this.#actor(step);
    const child = await puppet.fork(this.#slotFor(step));
    this.#processes.set(step.made, { puppet: child, labels: new Map(labels), heap });
  }

  async #exit(step: Step): Promise<void> {
    await this.#actor(step).puppet.exit();
    this.#processes.delete(step.process);
  }

  /** A real heap follows the program, so the scenario must move it, once, before it is used. */
  async #placeHeap(process: Process, { target, place }: Step): Promise<void> {
    if (!target === !process.heap)
      fail(place, "the recorder needs at= on a process's first brk, and on no other");
    if (!target) return;
    await process.puppet.order('move_heap', [target]);
    process.heap = target;
  }

  #arguments(process: Process, step: Step): (bigint | number)[] {
    const { verb, size, prot, target } = step;
    if (verb === 'mmap') return [target, size, prot, mapFlags(step), step.offset];
    if (verb === 'brk') return [process.heap ?? 0n, size];
    const span = spanOf(process, step);
    if (verb === 'read' && span[1] > MAX_VALUES * PAGE) {
      fail(step.place, `the recorder is limited to ${MAX_VALUES} pages in one read`);
    }
    if (verb === 'mremap') {
      return [...span, size, MREMAP.mayMove | (hasFlag(step, 'fixed') ? MREMAP.fixed : 0), target];
    }
    if (verb === 'madvise') return [...span, MADV[Number(step.value) as keyof typeof MADV]];
    return [...span, verb === 'mprotect' ? prot : step.value];
  }

  #order(process: Process, step: Step): Promise<Reply> {
    const { verb, file, place } = step;
    const args = this.#arguments(process, step);
    const { wordBits } = this.#machine.arch;
    if (args.some((it) => it >= 2 ** wordBits)) {
      fail(place, `this needs a number that does not fit in a ${wordBits}-bit system call`);
    }
    if (!file) return process.puppet.order(verb, args);
    if (!this.#files.includes(file)) fail(place, `there is no file ${quote(file)} here`);
    return process.puppet.order(verb, args, `/${FIRST_FILE_FD + this.#files.indexOf(file)}`);
  }

  async #call(step: Step): Promise<Outcome> {
    const process = this.#actor(step);
    if (step.verb === 'brk') await this.#placeHeap(process, step);
    const { status, result, faults, majorFaults, values } = await this.#order(process, step);
    if (step.verb === 'read') return { status, faults, major_faults: majorFaults, values };
    if (step.verb === 'write') return { status, faults, major_faults: majorFaults };
    if (!step.made || status !== 'ok') return { status };
    const pages = (step.size + PAGE_BYTES - 1n) / PAGE_BYTES;
    process.labels.set(step.made, [result, pages * PAGE_BYTES]);
    return { status, address: hex(result) };
  }
}

/** Throws an InputError at a mistake that shows only as it runs. */
export async function play(
  { steps, program: { settings } }: Plan,
  machine: Machine,
  kernel?: Kernel,
): Promise<Recording> {
  // To Linux, a window of one page means none.
  await machine.ask(
    `put /debug/fault_around_bytes ${Math.max(Number(settings.fault_around), PAGE)}`,
  );
  const before =
    settings.thp === 'never' ? undefined : await setHugePages(machine, String(settings.thp));
  const run = new Run(machine, Number(settings.stack_limit));
  try {
    const results: CommandResult[] = [];
    for (const step of steps) results.push({ line: step.place.line, ...(await run.perform(step)) });
    const processes = await run.observe(kernel);
    const counters = before && (await hugeCountersSince(machine, before));
    return asRecording({ results, processes, counters }, machine.name);
  } finally {
    await run.clear();
    if (before) await setHugePages(machine, 'never');
  }
}
