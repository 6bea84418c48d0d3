// Chooses the frame whose reverse map is drawn, and the part of that map to show.

import { frameName, pageName } from '../../../lib/timeline/index.ts';
import type { FrameRecord, TraceEvent } from '../../../wasm/index.ts';
import {
  type LockRecord,
  type MachineView,
  type MapperRecord,
  PAGE_SIZE,
  type RmapRecord,
  type TreeNodeRecord,
  type VmaRecord,
} from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';
import { captureProcesses, pagesOf } from '../common/processes.ts';

/** Up to this many places are drawn one by one, and more as a crowd of dots. */
export const FEW = 8;
/** Past this, a dot stands for several. */
const MAX_DOTS = 1200;
const WINDOW = 24;
const TASKS_TRIED = 8;

/** One place where a walk looks, numbered from 1 in the walk's order. */
export interface Candidate extends MapperRecord {
  readonly turn: number;
  readonly name: string;
}

/** A VMA of the frame's family, which the frame's own anon_vma does not list. */
export interface Relative {
  readonly vma: number;
  readonly pid: number;
  readonly process: string;
}

/** Places too many to name. Each is at its own dot, whatever the order of the walk. */
export interface Crowd {
  readonly size: number;
  /** For each dot, the first turn at which the walk tries it. 0 if it never would. */
  readonly turns: Uint32Array;
  /** The dots that map the frame, if they are few. */
  readonly hits: readonly {
    readonly dot: number;
    readonly pid: number;
    readonly process: string;
  }[];
}

/** What leads from one frame to its PTEs. */
export interface ShownRmap extends RmapRecord {
  readonly frame: FrameRecord;
  readonly name: string;
  readonly tree: readonly TreeNodeRecord[];
  /** Those around the walk's present one. */
  readonly near: readonly Candidate[];
  readonly relatives: readonly Relative[];
  readonly crowd: Crowd | undefined;
  /** The lock that guards it, while that is held. */
  readonly lock: { readonly holder: string; readonly pid: number } | undefined;
  /** The pages of the frame's file. */
  readonly filePages: number;
  /** How far a `rmap` line has got, while one is walking. */
  readonly walk:
    | { readonly visits: number; readonly hits: number; readonly done: boolean }
    | undefined;
}

export interface RmapCapture {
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

function rootOf(machine: MachineView, id: number): number {
  const parent = machine.anonVma(id, 0)?.parent;
  return parent ? rootOf(machine, parent) : id;
}

/** With one dot for each of `family`, in order of age; or where that is not known, in the walk's order. */
function crowdOf(
  machine: MachineView,
  pfn: number,
  candidates: number,
  family: readonly VmaRecord[],
): Crowd {
  const size = Math.max(candidates, family.length);
  const each = Math.ceil(size / MAX_DOTS);
  const places = machine.mappers(pfn, MAX_DOTS);
  const ages = new Map(
    family
      .map(({ id }) => id)
      .sort((a, b) => a - b)
      .map((id, at) => [id, at]),
  );
  const byAge = each === 1 && places.every(({ vma }) => ages.has(vma));
  const dotOf = (turn: number): number =>
    byAge ? (ages.get(places[turn]?.vma ?? 0) ?? 0) : Math.floor(turn / each);
  const turns = new Uint32Array(Math.ceil(size / each));
  for (let turn = 0; turn < candidates; turn += each) turns[dotOf(turn)] = turn + 1;
  const hits = places.flatMap(({ hit, pid, process }, turn) =>
    hit ? [{ dot: dotOf(turn), pid, process }] : [],
  );
  return { size, turns, hits };
}

function lockOf(machine: MachineView, { anonVma, file }: FrameRecord): ShownRmap['lock'] {
  const held = machine.locks('contended').filter(({ holders }) => holders > 0);
  const guards = ({ kind, object, owner }: LockRecord): boolean =>
    kind === 'anon_vma'
      ? object === anonVma || object === rootOf(machine, anonVma)
      : kind === 'i_mmap' && owner === file;
  const [holder] = held.filter(guards).flatMap(({ serial }) => machine.parties(serial, 1));
  return holder && { holder: holder.name, pid: holder.pid };
}

function captureRmap(tracepoint: Tracepoint): ShownRmap | undefined {
  const { event, machine } = tracepoint;
  const frame = chosenFrame(tracepoint);
  const rmap = frame && machine.rmap(frame.pfn, FEW);
  if (!frame || !rmap) return undefined;
  const walk = progressOf(event, machine, frame.pfn);
  const first = Math.max(0, (walk?.visits ?? 0) - WINDOW / 2);
  const near = machine.mappers(frame.pfn, WINDOW, first).map((it, index) => ({
    ...it,
    turn: first + index + 1,
    name: it.nowhere ? '' : pageName(machine, it.pid, it.address),
  }));
  const family = machine.anonVma(rootOf(machine, frame.anonVma), MAX_DOTS)?.vmas ?? [];
  const crowded = Math.max(rmap.candidates, family.length) > FEW;
  const relatives = (crowded ? [] : family)
    .filter(({ id }) => !near.some(({ vma }) => vma === id))
    .map(({ id, pid }) => ({ vma: id, pid, process: machine.task(pid)?.name ?? '' }));
  return {
    ...{ ...rmap, frame, near, walk, relatives },
    name: frameName(machine, frame),
    crowd: crowded ? crowdOf(machine, frame.pfn, rmap.candidates, family) : undefined,
    lock: lockOf(machine, frame),
    filePages: machine.files().find(({ name }) => name === frame.file)?.pages ?? 0,
  };
}

export default (tracepoint: Tracepoint): RmapCapture => ({
  rmap: captureRmap(tracepoint),
});
