// Chooses the frame whose reverse map is drawn, and the part of that map to show.

import { frameName, pageName } from '../../../lib/timeline/index.ts';
import type { FrameRecord, TraceEvent } from '../../../wasm/index.ts';
import {
  type MachineView,
  type MapperRecord,
  PAGE_SIZE,
  type RmapRecord,
  type TreeNodeRecord,
} from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';
import { captureProcesses, pagesOf } from '../common/processes.ts';

const MAX_TREE_NODES = 7;
const WINDOW = 24;
const TASKS_TRIED = 8;

/** One place where a walk looks, numbered from 1 in the walk's order. */
export interface Candidate extends MapperRecord {
  readonly turn: number;
  readonly name: string;
}

/** What leads from one frame to its mappers. */
export interface ShownRmap extends RmapRecord {
  readonly frame: FrameRecord;
  readonly name: string;
  readonly tree: readonly TreeNodeRecord[];
  /** Those around the walk's present one. */
  readonly near: readonly Candidate[];
  /** How far a `rmap` line has got, while one is walking. */
  readonly walk:
    | { readonly visits: number; readonly hits: number; readonly done: boolean }
    | undefined;
}

export interface RmapCapture {
  /** The `rmap` setting. */
  readonly design: string;
  readonly rmap: ShownRmap | undefined;
}

export type RmapStep = Snapshot & RmapCapture;

function frameAt(machine: MachineView, pid: number, address: bigint): FrameRecord | undefined {
  const [entry] = machine.entries(pid, address, address + PAGE_SIZE);
  return entry?.present ? machine.frame(entry.pfn) : undefined;
}

const isPage = (frame: FrameRecord | undefined): frame is FrameRecord =>
  frame !== undefined && !frame.free && (frame.use === 'anon' || frame.use === 'file');

/** The step's own frame; else the selected page's; else that of the page used last; else any in sight. */
function chosenFrame(tracepoint: Tracepoint): FrameRecord | undefined {
  const { event, machine, pin } = tracepoint;
  if ('frame' in event && isPage(event.frame)) return event.frame;
  const { lastAddress } = machine.summary();
  const pids = [
    machine.command()?.pid ?? 0,
    ...machine.tasks(0, TASKS_TRIED).map(({ pid }) => pid),
  ];
  return [
    pin?.address === undefined ? undefined : frameAt(machine, pin.pid, pin.address),
    ...pids.map((pid) => frameAt(machine, pid, lastAddress)),
    ...pagesOf({ processes: captureProcesses(tracepoint) }).map(({ process, address }) =>
      frameAt(machine, process.pid, address),
    ),
  ].find(isPage);
}

function progressOf(event: TraceEvent, machine: MachineView, pfn: number): ShownRmap['walk'] {
  // The line's last step is where a lesson talks about the counts.
  const ended = event.kind === 'command_end' ? machine.command() : undefined;
  if (ended?.verb === 'rmap' && ended.walked === pfn)
    return { visits: ended.visits, hits: ended.hits, done: true };
  if (event.kind === 'rmap_start') return { visits: 0, hits: 0, done: false };
  if (!('visits' in event)) return undefined;
  return { visits: event.visits, hits: event.hits, done: event.kind === 'rmap_done' };
}

function captureRmap(tracepoint: Tracepoint): ShownRmap | undefined {
  const { event, machine } = tracepoint;
  const frame = chosenFrame(tracepoint);
  const rmap = frame && machine.rmap(frame.pfn, MAX_TREE_NODES);
  if (!frame || !rmap) return undefined;
  const walk = progressOf(event, machine, frame.pfn);
  const first = Math.max(0, (walk?.visits ?? 0) - WINDOW / 2);
  const near = machine.mappers(frame.pfn, WINDOW, first).map((it, index) => ({
    ...it,
    turn: first + index + 1,
    name: it.nowhere ? '' : pageName(machine, it.pid, it.address),
  }));
  return { ...rmap, frame, name: frameName(machine, frame), near, walk };
}

export default (tracepoint: Tracepoint): RmapCapture => ({
  design: String(tracepoint.settings.rmap),
  rmap: captureRmap(tracepoint),
});
