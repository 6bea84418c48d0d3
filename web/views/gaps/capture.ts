// The gaps of one address space, as far as there is room.

import { cacheColours } from '../../../lib/scenario/index.ts';
import { vmaName } from '../../../lib/timeline/index.ts';
import type { AreaNodeRecord, Areas, Look, MachineView, TraceEvent } from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';
import { focusOf } from '../common/focus.ts';

/** Up to this many VMAs are drawn one by one. */
const FEW_VMAS = 15;

/** A VMA, or with `folded`, that many of them. */
export interface AreaNode extends AreaNodeRecord {
  readonly name: string;
  /** The search's last word on it. */
  readonly look: Look | undefined;
}

/** One process's holes, and what the search keeps to find them. */
export interface ShownAreas extends Omit<Areas, 'looks'> {
  readonly pid: number;
  readonly process: string;
  readonly vmas: number;
  readonly colours: number;
  /** How many VMAs lie below the one that the step is about, and below free_area_cache. */
  readonly rank: number | undefined;
  readonly cacheRank: number;
  /** The VMAs that a linear search has run into, in order. */
  readonly blocked: readonly number[];
  /** In address order. */
  readonly nodes: readonly AreaNode[];
}

export interface GapsCapture {
  readonly areas: ShownAreas | undefined;
}

export type GapsStep = Snapshot & GapsCapture;

/** The VMAs around an address, and one fold for all those on each side. */
function vmasAround(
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

function captureAreas(tracepoint: Tracepoint): ShownAreas | undefined {
  const { event, machine, settings } = tracepoint;
  const focus = focusOf(tracepoint);
  const own = 'task' in event ? event.task.pid : machine.command()?.pid;
  const task = [own ?? 0, ...focus.pids].map((pid) => machine.task(pid)).find(Boolean);
  const found = task && machine.areas(task.pid);
  if (!found) return undefined;
  const { looks, ...areas } = found;
  const { pid } = task;
  const room = FEW_VMAS;
  const searching = areas.search || event.kind === 'mmap';
  const address = placeOf(event, machine) ?? (searching ? undefined : focus.addresses[0]);
  const nodes = areas.tree
    ? machine.areaTree(pid, task.vmas > room ? (address ?? rootOf(machine, pid)) : undefined)
    : vmasAround(machine, task, address ?? areas.freeAreaCache, room);
  return {
    ...areas,
    pid,
    process: task.name,
    vmas: task.vmas,
    colours: cacheColours(settings),
    rank: address === undefined ? undefined : machine.countVmas(pid, address),
    cacheRank: machine.countVmas(pid, areas.freeAreaCache),
    blocked: areas.tree ? [] : looks.filter(({ look }) => look === 'refused').map(({ vma }) => vma),
    nodes: nodes.map((node) => ({
      ...node,
      name: node.folded ? '' : vmaName(machine, { ...node, pid }),
      look: looks.findLast(({ vma }) => vma === node.id)?.look,
    })),
  };
}

export default (tracepoint: Tracepoint): GapsCapture => ({ areas: captureAreas(tracepoint) });
