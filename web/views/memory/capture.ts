// What the picture of memory shows: some processes, their frames, and what its other views add.

import { pageName, vmaName } from '../../../lib/timeline/index.ts';
import {
  type AnonVmaRecord,
  type FrameRecord,
  type MachineView,
  type TableStepRecord,
  type TlbEntryRecord,
  type TraceEvent,
  type VmaRecord,
  ZERO_PFN,
} from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';
import { captureDisk, type Extent } from '../common/disk.ts';
import { defined } from '../common/focus.ts';
import {
  captureProcesses,
  frameOf,
  type Omitted,
  pagesOf,
  type ShownProcess,
  shown,
} from '../common/processes.ts';

/** How many of an anon_vma's VMAs are drawn. */
export const MAX_LINKS = 3;

const MAX_ANON_VMAS = 6;
/** Up to this many frames in use, free ones keep their place in the picture. */
const SMALL_MACHINE = 64;

export interface ShownLink extends VmaRecord {
  readonly name: string;
  readonly process: string;
}

export interface ShownAnonVma extends AnonVmaRecord {
  /** Some of its `links`. */
  readonly listed: readonly ShownLink[];
}

export interface MemoryCapture {
  readonly processes: readonly (ShownProcess | Omitted)[];
  readonly frames: readonly FrameRecord[];
  readonly anonVmas: readonly ShownAnonVma[];
  readonly hiddenAnonVmas: number;
  readonly tlb: readonly (TlbEntryRecord & { readonly name: string })[];
  readonly disk: readonly Extent[];
  /** The tables on the way to the pinned address. */
  readonly pageWalk: readonly TableStepRecord[];
}

export type MemoryStep = Snapshot & MemoryCapture;

function captureFrames(
  { machine, event, views, columns, happens }: Tracepoint,
  always: number[],
): FrameRecord[] {
  const { firstUnused } = machine.summary();
  const named = defined([
    'frame' in event && event.frame.pfn,
    'oldFrame' in event && event.oldFrame.pfn,
  ]);
  // The zero page is there from the start in a run that will use it, and otherwise never.
  const pfns = new Set(defined([happens('zero_page_mapped') && ZERO_PFN, ...always, ...named]));
  for (let pfn = 1; firstUnused <= SMALL_MACHINE && pfn < firstUnused; pfn++) {
    const frame = machine.frame(pfn);
    const wanted =
      frame?.use === 'anon' || frame?.use === 'file'
        ? frame.mapcount === 0
        : views.includes('tables');
    if (wanted && pfns.size < Math.max(columns, 12)) pfns.add(pfn);
  }
  return defined([...pfns].sort((a, b) => a - b).map((pfn) => machine.frame(pfn)));
}

/** The first few links, except that the one which the step is about takes the last place. */
function captureAnonVma(
  machine: MachineView,
  id: number,
  event: TraceEvent,
): ShownAnonVma | undefined {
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

function anonVmaIds(
  { event }: Tracepoint,
  processes: MemoryCapture['processes'],
  frames: readonly FrameRecord[],
): number[] {
  const chains = shown(processes).flatMap(({ areas }) => shown(areas).flatMap((vma) => vma.chain));
  const ids = [
    'anonVma' in event ? event.anonVma.id : 0,
    'waiter' in event && event.lock.kind === 'anon_vma' ? event.lock.object : 0,
    'frame' in event ? event.frame.anonVma : 0,
    ...frames.map((it) => it.anonVma),
    ...chains,
  ];
  return [...new Set(ids.filter(Boolean))];
}

export default function capture(tracepoint: Tracepoint): MemoryCapture {
  const { event, machine, views, pin } = tracepoint;
  const processes = captureProcesses(tracepoint);
  const mapped = defined(pagesOf({ processes }).map(frameOf));
  const frames = captureFrames(tracepoint, mapped);
  const ids = views.includes('anon_vmas') ? anonVmaIds(tracepoint, processes, frames) : [];
  const drawn = ids.slice(0, MAX_ANON_VMAS).sort((a, b) => a - b);
  return {
    processes,
    frames,
    // The picture of reclaim has the disk, if it is on.
    disk: views.includes('lists')
      ? []
      : captureDisk(tracepoint, Math.round(tracepoint.columns * 1.2)),
    anonVmas: defined(drawn.map((id) => captureAnonVma(machine, id, event))),
    hiddenAnonVmas: ids.length - drawn.length,
    tlb: (views.includes('tlb') ? machine.tlb() : []).map((it) => ({
      ...it,
      name: pageName(machine, it.pid, it.address) + (it.huge ? ' 2M' : ''),
    })),
    pageWalk: pin?.address === undefined ? [] : machine.walk(pin.pid, pin.address),
  };
}
