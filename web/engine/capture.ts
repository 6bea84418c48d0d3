// Chooses what to show of a machine of any size. What the step is about always stays in sight.

import { commandPageName, frameName, pageName, vmaName } from '../../lib/timeline/index.ts';
import type {
  CommandRecord,
  FrameRecord,
  TaskRecord,
  TraceEvent,
  VmaRecord,
} from '../../wasm/index.ts';
import {
  DESIGNS,
  isAccess,
  type MachineView,
  PAGE_SIZE,
  type Step,
  ZERO_PFN,
} from '../../wasm/index.ts';
import { captureAreas, captureColours } from './areas.ts';
import { captureBelts, captureScan } from './belts.ts';
import { captureLocks } from './locks.ts';
import { captureRmap } from './mappers.ts';
import {
  type AnonVmaPicture,
  frameOf,
  type Gap,
  type Lens,
  MAX_LINKS,
  type PagePicture,
  type Picture,
  type ProcessPicture,
  pagesOf,
  shown,
  type VmaPicture,
} from './picture.ts';

const MAX_ANON_VMAS = 6;

/** Steps that name only a frame, whose page is not the one that the line is using. */
const EVICTION = ['evict', 'page_written', 'scan_page', 'scan_verdict', 'write_done'];
const MIN_PAGES = 4;
/** Up to this many frames in use, free ones keep their place in the picture. */
const SMALL_MACHINE = 64;
/** Of the frames freed last, how many are looked at for old contents, and how many drawn. */
const [FREED, MAX_STALE] = [16, 4];

interface Focus {
  readonly pids: readonly number[];
  /** The most important first. */
  readonly addresses: readonly bigint[];
}

const clamp = (value: number, low: number, high: number): number =>
  Math.max(low, Math.min(high, value));
const defined = <T>(items: readonly (T | undefined | false)[]): T[] =>
  items.filter((item): item is T => item !== undefined && item !== false);
const pageCount = ({ start, end }: VmaRecord): number => Number((end - start) / PAGE_SIZE);

/** The page that a command over a range has got to. */
function commandAddress(command: CommandRecord | undefined): bigint | undefined {
  if (!command?.name || ['fork', 'spawn', 'thread'].includes(command.verb)) return undefined;
  if (['mmap', 'mremap', 'brk'].includes(command.verb)) return command.nameStart;
  return (
    command.address +
    (command.done > 0n && command.done === command.length ? command.done - PAGE_SIZE : command.done)
  );
}

function focusOf(event: TraceEvent, machine: MachineView, lens: Lens): Focus {
  const command = machine.command();
  const newest = command?.verb === 'fork' || command?.verb === 'spawn';
  const { runningPid, lastPid, lastAddress } = machine.summary();
  return {
    pids: defined([
      lens.pin?.pid,
      'task' in event && event.task.pid,
      'parent' in event && event.parent.pid,
      'tracer' in event && event.tracer.pid,
      newest && lastPid,
      runningPid,
    ]),
    addresses: defined([
      lens.pinFirst && lens.pin?.address,
      'address' in event && event.kind !== 'vma_split' && event.address,
      'vma' in event && event.vma.start,
      EVICTION.includes(event.kind) &&
        'frame' in event &&
        machine.mappers(event.frame.pfn, 1)[0]?.address,
      commandAddress(command),
      lens.pin?.address,
      lastAddress,
    ]),
  };
}

/** `size` items out of `total`, including `index`. The window moves a whole block at a time. */
function blockAround(index: number, size: number, total: number): [first: number, end: number] {
  if (total <= size + 1) return [0, total];
  const first = clamp(index - (index % size), 0, total - size);
  return [first, first + size];
}

function captureVma(
  machine: MachineView,
  vma: VmaRecord,
  columns: number,
  focus: Focus,
): VmaPicture {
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

function strayPage(machine: MachineView, { name, pid }: TaskRecord): PagePicture | undefined {
  const command = machine.command();
  const address = commandAddress(command);
  if (!isAccess(command) || command.process !== name || address === undefined) return undefined;
  const [above] = machine.vmas(pid, machine.countVmas(pid, address), 1);
  if (command.length === 0n || (above && above.start <= address)) return undefined;
  return { address, name: commandPageName(command, address), entry: undefined };
}

function captureProcess(
  machine: MachineView,
  task: TaskRecord,
  columns: number,
  focus: Focus,
): Omit<ProcessPicture, 'pss'> {
  const { pid } = task;
  const index = Math.min(machine.countVmas(pid, focus.addresses[0] ?? 0n), task.vmas - 1);
  const [first, end] = blockAround(index, clamp(Math.floor(columns / 3), 2, 5), task.vmas);
  const vmas = machine.vmas(pid, first, end - first);
  const gap = (hidden: number, nearest: number): Gap | false =>
    hidden > 0 && { hidden, pin: { pid, address: machine.vmas(pid, nearest, 1)[0]?.start } };
  const each = columnsEach(vmas, columns);
  return {
    ...task,
    stray: strayPage(machine, task),
    areas: defined<VmaPicture | Gap>([
      gap(first, first - 1),
      ...vmas.map((vma) => captureVma(machine, vma, each, focus)),
      gap(task.vmas - end, end),
    ]),
  };
}

function captureProcesses(
  machine: MachineView,
  lens: Lens,
  focus: Focus,
): (ProcessPicture | Gap)[] {
  const total = machine.countTasks();
  const room = clamp(Math.floor(lens.columns / MIN_PAGES), 3, 5);
  const candidates = [
    ...defined(focus.pids.map((pid) => machine.task(pid))),
    ...machine.tasks(0, room),
  ];
  const tasks = [...new Map(candidates.map((task) => [task.pid, task])).values()]
    .slice(0, total > room ? 3 : room)
    .sort((a, b) => a.pid - b.pid);
  const columns = Math.max(MIN_PAGES, Math.floor(lens.columns / Math.max(1, tasks.length)));
  const next = tasks.flatMap(({ pid }) => machine.tasks(pid + 1, 1)).concat(machine.tasks(0, 1));
  const hidden = next.filter(({ pid }) => !tasks.some((task) => task.pid === pid));
  const nearest = hidden.find(({ pid }) => pid > (lens.pin?.pid ?? 0)) ?? hidden[0];
  return defined<ProcessPicture | Gap>([
    ...tasks.map((task) => ({
      ...captureProcess(machine, task, columns, focus),
      pss: lens.pss ? machine.pss(task.pid) : 0,
    })),
    nearest && { hidden: total - tasks.length, pin: { pid: nearest.pid } },
  ]);
}

function captureFrames(
  machine: MachineView,
  event: TraceEvent,
  lens: Lens,
  always: number[],
): FrameRecord[] {
  const { firstUnused } = machine.summary();
  const named = defined([
    'frame' in event && event.frame.pfn,
    'oldFrame' in event && event.oldFrame.pfn,
  ]);
  const pfns = new Set(defined([lens.zeroPage && ZERO_PFN, ...always, ...named]));
  for (let pfn = 1; firstUnused <= SMALL_MACHINE && pfn < firstUnused; pfn++) {
    const frame = machine.frame(pfn);
    const wanted =
      frame?.use === 'anon' || frame?.use === 'file' ? frame.mapcount === 0 : lens.kernelFrames;
    if (wanted && pfns.size < Math.max(lens.columns, 12)) pfns.add(pfn);
  }
  return defined([...pfns].sort((a, b) => a - b).map((pfn) => machine.frame(pfn)));
}

/** The first few links, except that the one which the step is about takes the last place. */
function captureAnonVma(
  machine: MachineView,
  id: number,
  event: TraceEvent,
): AnonVmaPicture | undefined {
  const found = machine.anonVma(id, MAX_LINKS);
  if (!found) return undefined;
  const { vmas, ...anonVma } = found;
  if (
    'vma' in event &&
    !vmas.some((it) => it.id === event.vma.id) &&
    machine.chain(event.vma).includes(id)
  ) {
    vmas.splice(-1, 1, event.vma);
  }
  const listed = vmas.map((vma) => ({
    ...vma,
    name: vmaName(machine, vma),
    process: machine.task(vma.pid)?.name ?? '',
  }));
  return { ...anonVma, listed };
}

function namesOf(event: TraceEvent, machine: MachineView): Picture['names'] {
  const command = machine.command();
  const vma = 'vma' in event ? vmaName(machine, event.vma) : '';
  const frame = 'frame' in event ? frameName(machine, event.frame) : '';
  if (!('address' in event)) return { page: '', vma, frame };
  // Reclaim may come upon any process's page in the middle of another's access.
  const ownAccess =
    isAccess(command) &&
    command.pid === event.task.pid &&
    commandAddress(command) === event.address;
  const page = ownAccess
    ? commandPageName(command, event.address)
    : pageName(machine, event.task.pid, event.address);
  return { page, vma, frame };
}

function captureTranslation(machine: MachineView, pid: number): Picture['translation'] {
  const command = machine.command();
  const address = commandAddress(command);
  if (!isAccess(command) || address === undefined) return undefined;
  const [entry] = machine.entries(pid, address, address + PAGE_SIZE);
  return { pid, address, entry, steps: machine.walk(pid, address) };
}

export function capturePicture(step: Step, machine: MachineView, lens: Lens): Picture {
  const { event } = step;
  const { counters, runningPid, levels, actor, now, frames: total } = machine.summary();
  const focus = focusOf(event, machine, lens);
  const processes = captureProcesses(machine, lens, focus);
  const mapped = defined(pagesOf({ processes }).map(frameOf));
  const owners = lens.owners ? machine.owners(FREED) : undefined;
  const stale = (owners?.free ?? []).filter(({ tagged }) => tagged).slice(0, MAX_STALE);
  const frames = captureFrames(machine, event, lens, [...mapped, ...stale.map(({ pfn }) => pfn)]);
  const chains = shown(processes).flatMap(({ areas }) => shown(areas).flatMap((vma) => vma.chain));
  const ids = [
    'anonVma' in event ? event.anonVma.id : 0,
    'waiter' in event && event.lock.kind === 'anon_vma' ? event.lock.object : 0,
    'frame' in event ? event.frame.anonVma : 0,
    ...frames.map((it) => it.anonVma),
    ...chains,
  ];
  const anonVmaIds = [...new Set(ids.filter(Boolean))];
  const { pid, address } = lens.pin ?? {};
  return {
    ...step,
    arch: Object.keys(DESIGNS.arch)[machine.settings().get('arch') ?? 0] ?? '',
    levels,
    translation: captureTranslation(machine, runningPid),
    command: machine.command(),
    names: namesOf(event, machine),
    actor,
    now,
    zone: { ...machine.zone(), frames: total },
    belts: lens.lists ? captureBelts(machine, lens) : [],
    scan: lens.lists ? captureScan(step, machine) : undefined,
    design: Object.keys(DESIGNS.rmap)[machine.settings().get('rmap') ?? 0] ?? '',
    rmap: lens.rmap ? captureRmap(event, machine, lens, frames) : undefined,
    locks: lens.locks ? captureLocks(event, machine) : undefined,
    areas: lens.areas ? captureAreas(event, machine, lens, focus) : undefined,
    colours: lens.colours ? captureColours(machine) : undefined,
    owners,
    replays: machine.replays(),
    frameMap: lens.frameMap ? machine.frameClasses() : undefined,
    counters,
    processes,
    frames,
    anonVmas: defined(
      anonVmaIds
        .slice(0, MAX_ANON_VMAS)
        .sort((a, b) => a - b)
        .map((id) => captureAnonVma(machine, id, event)),
    ),
    hiddenAnonVmas: Math.max(0, anonVmaIds.length - MAX_ANON_VMAS),
    tlb: (lens.tlb ? machine.tlb() : []).map((it) => ({
      ...it,
      name: pageName(machine, it.pid, it.address),
    })),
    walk: pid !== undefined && address !== undefined ? machine.walk(pid, address) : [],
  };
}
