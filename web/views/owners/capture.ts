// Who has which frames, and what the free ones still hold.

import { type FrameRecord, type Owners, type TaskRecord, VM_FLAG } from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';
import { captureProcesses, pagesOf, type ShownProcess, shown } from '../common/processes.ts';

const [MAX_PROCESSES, MAX_PAGES, MAX_FREE] = [3, 2, 5];

export interface Holding extends TaskRecord {
  /** It has a VMA that says MAP_NOZERO. */
  readonly nozero: boolean;
  readonly frames: readonly { readonly name: string; readonly frame: FrameRecord }[];
}

export interface OwnersCapture extends Omit<Owners, 'free'> {
  readonly processes: readonly Holding[];
  /** The first is the next to be handed out. */
  readonly free: readonly FrameRecord[];
  /** The step's frame, if it is neither free nor mapped. */
  readonly passing: FrameRecord | undefined;
}

export type OwnersStep = Snapshot & OwnersCapture;

function holdingOf({ event, machine }: Tracepoint, process: ShownProcess): Holding {
  const own = (pfn: number): number => Number('frame' in event && event.frame.pfn === pfn);
  const frames = pagesOf({ processes: [process] })
    .flatMap(({ name, entry }) => {
      const frame = entry?.present ? machine.frame(entry.pfn) : undefined;
      return frame ? [{ name, frame }] : [];
    })
    .sort((a, b) => own(b.frame.pfn) - own(a.frame.pfn))
    .slice(0, MAX_PAGES);
  const { areas, stray: _, ...task } = process;
  return { ...task, frames, nozero: shown(areas).some(({ flags }) => flags & VM_FLAG.nozero) };
}

export default function capture(tracepoint: Tracepoint): OwnersCapture {
  const { event, machine } = tracepoint;
  const owners = machine.owners(16);
  const processes = shown(captureProcesses({ ...tracepoint, columns: 12 }))
    .slice(0, MAX_PROCESSES)
    .map((it) => holdingOf(tracepoint, it));
  // An unmapped frame is not freed until the TLBs have been flushed.
  const gathered = (): FrameRecord | undefined =>
    machine.lru('active_anon', 'head', 16).find(({ mapcount }) => mapcount === 0);
  const frame =
    'frame' in event ? event.frame : event.kind === 'tlb_flush' ? gathered() : undefined;
  const held = processes.some(({ frames }) => frames.some((it) => it.frame.pfn === frame?.pfn));
  return {
    ...owners,
    processes,
    // What page tables and the kernel's objects leave behind is not modelled.
    free: owners.free.filter(({ use }) => use === 'anon' || use === 'file').slice(0, MAX_FREE),
    passing: frame?.use === 'anon' && !frame.free && !held ? frame : undefined,
  };
}
