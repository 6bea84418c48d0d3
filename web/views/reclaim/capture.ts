// Chooses what to show of the LRU lists: their two ends, where everything happens.

import type { EventName } from '../../../lib/timeline/index.ts';
import { frameName, pageName } from '../../../lib/timeline/index.ts';
import type {
  FrameRecord,
  LruList,
  MachineView,
  MapperRecord,
  ZoneRecord,
} from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';

/** In the order that they are drawn: each active list above the one that it feeds. */
const LISTS = [
  'active_file',
  'inactive_file',
  'active_anon',
  'inactive_anon',
  'unevictable',
] as const satisfies LruList[];
/** The steps in which reclaim has one page in hand. */
const SCANNING = /^(scan_page|pte_aged|scan_verdict|evict|swap_full|pte_evict|page_written)$/;
const MAPPERS_ASKED = 64;
const MAPPERS_SHOWN = 3;

/** A page on an LRU list, with what the reverse map knows of it. */
export interface Tile extends FrameRecord {
  readonly name: string;
  /** Of a process that maps it. */
  readonly pid: number | undefined;
  readonly process: string | undefined;
  readonly young: boolean;
  readonly executable: boolean;
  /** Written since the disk last had it, even if only an entry knows that yet. */
  readonly written: boolean;
}

/** The two ends of a list, each from head to tail. */
export interface Belt {
  readonly list: LruList;
  readonly size: number;
  readonly head: readonly Tile[];
  readonly tail: readonly Tile[];
}

/** The page that reclaim is judging, and the first few entries that map it. */
export interface Scan {
  readonly tile: Tile;
  readonly mappers: readonly (MapperRecord & { readonly name: string })[];
}

export interface ReclaimCapture {
  readonly zone: ZoneRecord & { readonly frames: number };
  readonly belts: readonly Belt[];
  readonly scan: Scan | undefined;
}

export type ReclaimStep = Snapshot & ReclaimCapture;

function tileOf(machine: MachineView, frame: FrameRecord): Tile {
  const candidates = machine.mappers(frame.pfn, MAPPERS_ASKED);
  const mappers = candidates.filter(({ hit }) => hit);
  const { accessed, dirty, executable } = machine.pageUse(frame.pfn);
  const owner = frame.use === 'anon' ? (mappers[0] ?? candidates[0]) : undefined;
  return {
    ...frame,
    name: frameName(machine, frame, candidates),
    pid: owner?.pid,
    process: owner?.process,
    young: accessed,
    executable,
    written: dirty,
  };
}

/** The lists that a run with these events is going to use. */
function listsUsed(has: (event: EventName) => boolean): LruList[] {
  return LISTS.filter((list) =>
    list === 'unevictable'
      ? has('mlock')
      : has(list.endsWith('file') ? 'cache_fill' : 'page_mapped'),
  );
}

function captureBelts({ machine, happens, columns: room }: Tracepoint): Belt[] {
  const { counters } = machine.summary();
  const columns = Math.max(7, Math.floor(room * 0.7));
  // An active list and its inactive one come and go together.
  const inUse = (list: (typeof LISTS)[number]): boolean =>
    LISTS.some((it) => it.slice(-4) === list.slice(-4) && counters[`nr_${it}`] > 0);
  return LISTS.filter((list) => listsUsed(happens).includes(list) || inUse(list)).map((list) => {
    const size = counters[`nr_${list}`];
    const atHead = size <= columns ? 0 : Math.floor((columns - 1) / 3);
    const atTail = size <= columns ? size : columns - 1 - atHead;
    const tiles = (end: 'head' | 'tail', limit: number): Tile[] =>
      machine.lru(list, end, limit).map((frame) => tileOf(machine, frame));
    return { list, size, head: tiles('head', atHead), tail: tiles('tail', atTail) };
  });
}

function captureScan({ event, machine }: Tracepoint): Scan | undefined {
  if (!('frame' in event) || !SCANNING.test(event.kind)) return undefined;
  const current = (pid: number, address: bigint): boolean =>
    'address' in event && event.task.pid === pid && event.address === address;
  // The entry that this step is about stays in the row, even if it has just been removed.
  const all = machine
    .mappers(event.frame.pfn, MAPPERS_ASKED)
    .filter(({ hit, pid, address }) => hit || current(pid, address));
  const last = Math.max(MAPPERS_SHOWN, all.findIndex((it) => current(it.pid, it.address)) + 1);
  const mappers = all
    .slice(last - MAPPERS_SHOWN, last)
    .map((it) => ({ ...it, name: pageName(machine, it.pid, it.address) }));
  return { tile: tileOf(machine, event.frame), mappers };
}

export default function capture(tracepoint: Tracepoint): ReclaimCapture {
  const { machine, views } = tracepoint;
  const lists = views.includes('lists');
  return {
    zone: { ...machine.zone(), frames: machine.summary().frames },
    belts: lists ? captureBelts(tracepoint) : [],
    scan: lists ? captureScan(tracepoint) : undefined,
  };
}
