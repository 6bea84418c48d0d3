// What reclaim works on: the ends of the LRU lists, the PTEs that map their pages, and the disk.

import { evictedName, frameName } from '../../../lib/timeline/index.ts';
import type {
  EvictionRecord,
  FrameRecord,
  LruList,
  MachineView,
  PageUseRecord,
  ZoneRecord,
} from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';
import { captureDisk, type Extent } from '../common/disk.ts';
import { captureProcesses, type Omitted, type ShownProcess } from '../common/processes.ts';

/** Each active list comes before the one that it feeds. */
const LISTS = [
  'active_anon',
  'inactive_anon',
  'active_file',
  'inactive_file',
  'unevictable',
] as const satisfies LruList[];

/** A page on a list, with what the reverse map knows of it. */
export interface ListedPage extends FrameRecord {
  readonly name: string;
  /** The process that it belongs to. A file's page is nobody's. */
  readonly pid: number | undefined;
  readonly seen: PageUseRecord;
}

/** The two ends of a list, each from head to tail. */
export interface ShownList {
  readonly list: (typeof LISTS)[number];
  readonly size: number;
  readonly head: readonly ListedPage[];
  readonly tail: readonly ListedPage[];
}

export interface Evicted extends EvictionRecord {
  readonly name: string;
}

export interface ReclaimCapture {
  readonly zone: ZoneRecord & { readonly frames: number };
  /** Free memory runs low at some time in this run. */
  readonly pressed: boolean;
  /** Those that the run uses. */
  readonly lists: readonly ShownList[];
  /** Nothing for a run that maps nothing. */
  readonly processes: readonly (ShownProcess | Omitted)[] | undefined;
  readonly disk: readonly Extent[];
  /** By this step; or at the end of a line, during the line. */
  readonly evicted: readonly Evicted[];
}

export type ReclaimStep = Snapshot & ReclaimCapture;

function listedPage(machine: MachineView, frame: FrameRecord): ListedPage {
  const candidates = frame.file ? [] : machine.mappers(frame.pfn, 8);
  const [slot] = frame.swapSlot ? machine.swapSlots(frame.swapSlot, 1) : [];
  const pid = candidates.find(({ hit }) => hit)?.pid ?? (slot?.pid || candidates[0]?.pid);
  return {
    ...frame,
    name: frameName(machine, frame, candidates),
    pid,
    seen: machine.pageUse(frame.pfn),
  };
}

function captureLists({ machine, happens, columns }: Tracepoint): ShownList[] {
  const { counters } = machine.summary();
  const expected = (list: LruList): boolean =>
    happens(
      list === 'unevictable' ? 'mlock' : list.endsWith('file') ? 'cache_fill' : 'page_mapped',
    );
  // An active list and its inactive one come and go together.
  const inUse = (list: LruList): boolean =>
    LISTS.some((it) => it.slice(-4) === list.slice(-4) && counters[`nr_${it}`] > 0);
  return LISTS.filter((list) => expected(list) || inUse(list)).map((list) => {
    const size = counters[`nr_${list}`];
    const atTail = Math.min(size, columns);
    const end = (which: 'head' | 'tail', limit: number): ListedPage[] =>
      machine.lru(list, which, limit).map((frame) => listedPage(machine, frame));
    return { list, size, head: end('head', Math.min(2, size - atTail)), tail: end('tail', atTail) };
  });
}

function captureEvicted({ event, machine }: Tracepoint): Evicted[] {
  const all = machine.evictions();
  const freed = event.kind === 'frame_free' && all[0]?.latestFree && all[0].pfn === event.frame.pfn;
  const recent = freed ? 1 : event.kind === 'command_end' ? (machine.command()?.evicted ?? 0) : 0;
  return all.slice(0, recent).map((it) => ({ ...it, name: evictedName(machine, it) }));
}

export default function capture(tracepoint: Tracepoint): ReclaimCapture {
  const { machine, views, happens, columns } = tracepoint;
  const whole = views.includes('lists');
  const maps =
    whole && (happens('mmap') || happens('brk') || machine.summary().counters.nr_vmas > 0);
  return {
    zone: { ...machine.zone(), frames: machine.summary().frames },
    pressed: happens('kswapd_wake') || happens('direct_reclaim'),
    lists: whole ? captureLists(tracepoint) : [],
    processes: maps ? captureProcesses({ ...tracepoint, columns: 30 }) : undefined,
    disk: whole ? captureDisk(tracepoint, Math.round(columns * 1.5)) : [],
    evicted: captureEvicted(tracepoint),
  };
}
