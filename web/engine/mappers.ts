// Chooses the frame whose reverse map is drawn, and the part of that map to show.

import { frameName, pageName } from '../../lib/timeline/index.ts';
import type { FrameRecord, TraceEvent } from '../../wasm/index.ts';
import { type MachineView, PAGE_SIZE } from '../../wasm/index.ts';
import type { Lens, RmapPicture } from './picture.ts';

const MAX_TREE_NODES = 7;
const WINDOW = 24;
const TASKS_TRIED = 8;

function frameAt(machine: MachineView, pid: number, address: bigint): FrameRecord | undefined {
  const [entry] = machine.entries(pid, address, address + PAGE_SIZE);
  return entry?.present ? machine.frame(entry.pfn) : undefined;
}

const isPage = (frame: FrameRecord | undefined): frame is FrameRecord =>
  frame !== undefined && !frame.free && (frame.use === 'anon' || frame.use === 'file');

/** The step's own frame; else the selected page's; else that of the page used last; else any in sight. */
function chosenFrame(
  event: TraceEvent,
  machine: MachineView,
  { pin }: Lens,
  inSight: readonly FrameRecord[],
): FrameRecord | undefined {
  if ('frame' in event && isPage(event.frame)) return event.frame;
  const { lastAddress } = machine.summary();
  const pids = [
    machine.command()?.pid ?? 0,
    ...machine.tasks(0, TASKS_TRIED).map(({ pid }) => pid),
  ];
  return [
    pin?.address === undefined ? undefined : frameAt(machine, pin.pid, pin.address),
    ...pids.map((pid) => frameAt(machine, pid, lastAddress)),
    ...inSight.filter(({ mapcount }) => mapcount > 0),
  ].find(isPage);
}

function progressOf(event: TraceEvent, machine: MachineView, pfn: number): RmapPicture['walk'] {
  // The line's last step is where a lesson talks about the counts.
  const ended = event.kind === 'command_end' ? machine.command() : undefined;
  if (ended?.verb === 'rmap' && ended.walked === pfn)
    return { visits: ended.visits, hits: ended.hits, done: true };
  if (event.kind === 'rmap_start') return { visits: 0, hits: 0, done: false };
  if (!('visits' in event)) return undefined;
  return { visits: event.visits, hits: event.hits, done: event.kind === 'rmap_done' };
}

export function captureRmap(
  event: TraceEvent,
  machine: MachineView,
  lens: Lens,
  inSight: readonly FrameRecord[],
): RmapPicture | undefined {
  const frame = chosenFrame(event, machine, lens, inSight);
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
