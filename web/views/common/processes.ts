// Chooses which processes, VMAs and pages to show, of a machine of any size.

import { commandAddress, commandPageName, pageName, vmaName } from '../../../lib/timeline/index.ts';
import {
  type EntryRecord,
  isAccess,
  type MachineView,
  PAGE_SIZE,
  type TaskRecord,
  type VmaRecord,
} from '../../../wasm/index.ts';
import type { Pin, Tracepoint } from '../../engine/snapshot.ts';
import { defined, type Focus, focusOf } from './focus.ts';

/** Stands for things left out. Its pin leads to the nearest of them. */
export interface Omitted {
  readonly hidden: number;
  readonly pin: Pin;
}

export interface ShownPage {
  readonly address: bigint;
  /** As a scenario would write it: `heap[2]`. */
  readonly name: string;
  readonly entry: EntryRecord | undefined;
}

export interface ShownVma extends VmaRecord {
  readonly name: string;
  readonly chain: readonly number[];
  readonly pages: readonly (ShownPage | Omitted)[];
}

export interface ShownProcess extends TaskRecord {
  readonly areas: readonly (ShownVma | Omitted)[];
  /** A page that it is trying to use, which lies in none of its VMAs. */
  readonly stray?: ShownPage | undefined;
}

export const isOmitted = (item: object): item is Omitted => 'hidden' in item;

export function shown<T extends object>(items: readonly (T | Omitted)[]): T[] {
  return items.filter((item): item is T => !isOmitted(item));
}

export interface PlacedPage extends ShownPage {
  readonly process: ShownProcess;
  readonly vma: ShownVma;
}

export function pagesOf({
  processes,
}: {
  processes: readonly (ShownProcess | Omitted)[];
}): PlacedPage[] {
  return shown(processes).flatMap((process) =>
    shown(process.areas).flatMap((vma) =>
      shown(vma.pages).map((page) => ({ ...page, process, vma })),
    ),
  );
}

/** The frame that a page's entry points at, if it is neither empty nor in swap. */
export const frameOf = ({ entry }: ShownPage): number | undefined =>
  entry?.present ? entry.pfn : undefined;

const MIN_PAGES = 4;

const clamp = (value: number, low: number, high: number): number =>
  Math.max(low, Math.min(high, value));
const pageCount = ({ start, end }: VmaRecord): number => Number((end - start) / PAGE_SIZE);

/** `size` items out of `total`, including `index`. The window moves a whole block at a time. */
export function blockAround(
  index: number,
  size: number,
  total: number,
): [first: number, end: number] {
  if (total <= size + 1) return [0, total];
  const first = clamp(index - (index % size), 0, total - size);
  return [first, first + size];
}

function captureVma(machine: MachineView, vma: VmaRecord, columns: number, focus: Focus): ShownVma {
  const { pid, start } = vma;
  const at = (page: number): bigint => start + BigInt(page) * PAGE_SIZE;
  const wanted = focus.addresses.find((address) => address >= start && address < vma.end) ?? start;
  const total = pageCount(vma);
  const size = total <= columns ? total : Math.max(MIN_PAGES - 1, columns - 2);
  const [first, end] = blockAround(Number((wanted - start) / PAGE_SIZE), size, total);
  const entries = machine.entries(pid, at(first), at(end));
  const pages = Array.from({ length: end - first }, (_, index) => {
    const address = at(first + index);
    const entry = entries.find((it) => it.address === address);
    return { address, entry, name: pageName(machine, pid, address) };
  });
  return {
    ...vma,
    name: vmaName(machine, vma),
    chain: machine.chain(vma),
    pages: defined([
      first > 0 && { hidden: first, pin: { pid, address: at(first - 1) } },
      ...pages,
      end < total && { hidden: total - end, pin: { pid, address: at(end) } },
    ]),
  };
}

/** Small VMAs get all the columns they need, and large ones share the rest. */
function columnsEach(vmas: readonly VmaRecord[], columns: number): number {
  let each = columns;
  while (
    each > MIN_PAGES &&
    vmas.reduce((sum, it) => sum + Math.min(pageCount(it), each), 0) > columns
  ) {
    each--;
  }
  return each;
}

function strayPage(machine: MachineView, { name, pid }: TaskRecord): ShownPage | undefined {
  const command = machine.command();
  const address = commandAddress(command);
  if (!isAccess(command) || command.process !== name || address === undefined) return undefined;
  const [above] = machine.vmas(pid, machine.countVmas(pid, address), 1);
  if (command.length === 0n || (above && above.start <= address)) return undefined;
  return { address, name: commandPageName(machine, command, address), entry: undefined };
}

function captureProcess(
  machine: MachineView,
  task: TaskRecord,
  columns: number,
  focus: Focus,
): ShownProcess {
  const { pid } = task;
  const index = Math.min(machine.countVmas(pid, focus.addresses[0] ?? 0n), task.vmas - 1);
  const [first, end] = blockAround(index, clamp(Math.floor(columns / 3), 2, 5), task.vmas);
  const vmas = machine.vmas(pid, first, end - first);
  const omit = (hidden: number, nearest: number): Omitted | false =>
    hidden > 0 && { hidden, pin: { pid, address: machine.vmas(pid, nearest, 1)[0]?.start } };
  const each = columnsEach(vmas, columns);
  return {
    ...task,
    stray: strayPage(machine, task),
    areas: defined<ShownVma | Omitted>([
      omit(first, first - 1),
      ...vmas.map((vma) => captureVma(machine, vma, each, focus)),
      omit(task.vmas - end, end),
    ]),
  };
}

export function captureProcesses(tracepoint: Tracepoint): (ShownProcess | Omitted)[] {
  const { machine, pin } = tracepoint;
  const focus = focusOf(tracepoint);
  const total = machine.countTasks();
  const room = clamp(Math.floor(tracepoint.columns / MIN_PAGES), 3, 5);
  const candidates = [
    ...defined(focus.pids.map((pid) => machine.task(pid))),
    ...machine.tasks(0, room),
  ];
  const tasks = [...new Map(candidates.map((task) => [task.pid, task])).values()]
    .slice(0, total > room ? 3 : room)
    .sort((a, b) => a.pid - b.pid);
  const columns = Math.max(MIN_PAGES, Math.floor(tracepoint.columns / Math.max(1, tasks.length)));
  const next = tasks.flatMap(({ pid }) => machine.tasks(pid + 1, 1)).concat(machine.tasks(0, 1));
  const hidden = next.filter(({ pid }) => !tasks.some((task) => task.pid === pid));
  const nearest = hidden.find(({ pid }) => pid > (pin?.pid ?? 0)) ?? hidden[0];
  return defined<ShownProcess | Omitted>([
    ...tasks.map((task) => captureProcess(machine, task, columns, focus)),
    nearest && { hidden: total - tasks.length, pin: { pid: nearest.pid } },
  ]);
}
