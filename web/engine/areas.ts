// The holes of one address space, and the colours of what is shared, as far as there is room.

import { vmaName } from '../../lib/timeline/index.ts';
import type { MachineView } from '../../wasm/index.ts';
import { type AreaNodeRecord, type TraceEvent, VM_FLAG } from '../../wasm/index.ts';
import type { AreasPicture, ColoursPicture, Lens } from './picture.ts';

/** A phone has room for this many side by side. */
const MIN_WHOLE = 10;
const MAX_MAPPINGS = 6;
/** How far to look for those. */
const [MAX_TASKS, MAX_VMAS] = [8, 64];

const coloursOf = (machine: MachineView): number =>
  Math.max(1, Number(machine.settings().get('cache_colour')) / 4096);

/** The VMAs around an address, and one fold for all those on each side. */
function stretchAround(
  machine: MachineView,
  { pid, vmas: total }: { pid: number; vmas: number },
  address: bigint,
  room: number,
): AreaNodeRecord[] {
  const size = total <= room ? total : room - 3;
  // It moves several VMAs at a time, so that it is the cursor which is seen to crawl.
  const index = machine.countVmas(pid, address);
  const first = Math.max(0, Math.min(index - (index % (size - 3)) - 1, total - size));
  const [from, to] = total <= room ? [0, total] : [first, first + size];
  const range = (low: number, high: number, folded: number): AreaNodeRecord[] => {
    const [[lowest], [highest]] = [machine.vmas(pid, low, 1), machine.vmas(pid, high - 1, 1)];
    if (low === high || !lowest || !highest) return [];
    const unused = { gap: 0n, largest: 0n, parent: 0, depth: 0, red: false, loose: false };
    return [{ ...unused, id: lowest.id, start: lowest.start, end: highest.end, folded }];
  };
  return [
    ...range(0, from, from),
    ...Array.from({ length: size }, (_, at) => range(from + at, from + at + 1, 0)).flat(),
    ...range(to, total, total - to),
  ];
}

/** The VMA that a step is about; for a range that is being tried, the one that owns its hole. */
function placeOf(event: TraceEvent, machine: MachineView): bigint | undefined {
  if ('vma' in event) return event.vma.start;
  if (!('start' in event)) return undefined;
  const { task, start } = event;
  return machine.vmas(task.pid, machine.countVmas(task.pid, start), 1)[0]?.start ?? start;
}

const rootOf = (machine: MachineView, pid: number): bigint =>
  machine.areaTree(pid, 0n).find(({ depth, loose }) => depth === 0 && !loose)?.start ?? 0n;

export function captureAreas(
  event: TraceEvent,
  machine: MachineView,
  lens: Lens,
  focus: { readonly pids: readonly number[]; readonly addresses: readonly bigint[] },
): AreasPicture | undefined {
  const own = 'task' in event ? event.task.pid : machine.command()?.pid;
  const task = [own ?? 0, ...focus.pids].map((pid) => machine.task(pid)).find(Boolean);
  const found = task && machine.areas(task.pid);
  if (!found) return undefined;
  const { looks, ...areas } = found;
  const { pid } = task;
  const room = Math.max(MIN_WHOLE, Math.min(15, lens.columns));
  const searching = areas.search || event.kind === 'mmap';
  const address = placeOf(event, machine) ?? (searching ? undefined : focus.addresses[0]);
  const nodes = areas.tree
    ? machine.areaTree(pid, task.vmas > room ? (address ?? rootOf(machine, pid)) : undefined)
    : stretchAround(machine, task, address ?? areas.freeAreaCache, room);
  return {
    ...areas,
    pid,
    process: task.name,
    vmas: task.vmas,
    colours: coloursOf(machine),
    nodes: nodes.map((node) => ({
      ...node,
      name: node.folded ? '' : vmaName(machine, { ...node, pid }),
      look: looks.findLast(({ vma }) => vma === node.id)?.look,
    })),
  };
}

export function captureColours(machine: MachineView): ColoursPicture {
  const mappings = machine
    .tasks(0, MAX_TASKS)
    .flatMap(({ pid, name }) =>
      machine.vmas(pid, 0, MAX_VMAS).map((vma) => ({ ...vma, process: name })),
    )
    .filter(({ file, flags }) => file || flags & VM_FLAG.shared)
    .sort((a, b) => a.id - b.id)
    .slice(-MAX_MAPPINGS)
    .map((vma) => ({ ...vma, name: vmaName(machine, vma) }));
  return { colours: coloursOf(machine), mappings };
}
