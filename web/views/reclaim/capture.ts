// What reclaim works on: the ends of the LRU lists, the PTEs that map their pages, and the disk.

import type { View } from '../../../lib/lesson/index.ts';
import { evictedName, frameName } from '../../../lib/timeline/index.ts';
import type {
  Cgroup,
  EvictionRecord,
  FrameRecord,
  LruList,
  MachineView,
  OomCandidateRecord,
  PageUseRecord,
  TraceEvent,
  ZoneRecord,
} from '../../../wasm/index.ts';
import { PAGE_SIZE } from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';
import { captureDisk, type Extent } from '../common/disk.ts';
import { captureProcesses, type Omitted, type ShownProcess } from '../common/processes.ts';

import { captureShadows, type Shadows } from './shadow-capture.ts';

const MAX_SCORES = 6;

export const showsLists = (views: readonly View[]): boolean =>
  views.includes('lists') || views.includes('refaults');

export const isOom = ({ kind }: TraceEvent): boolean =>
  kind === 'out_of_memory' || kind.startsWith('oom_');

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
  /** Free memory runs low at some time in this run, and the watermarks differ. */
  readonly pressed: boolean;
  /** Those that the run uses. */
  readonly lists: readonly ShownList[];
  /** Nothing for a run that maps nothing. */
  readonly processes: readonly (ShownProcess | Omitted)[] | undefined;
  readonly disk: readonly Extent[];
  /** By this step; or at the end of a line, during the line. */
  readonly evicted: readonly Evicted[];
  /** By id, so the root comes first. */
  readonly groups: readonly Cgroup[];
  /** The id of the one that the step is about. The lists are its own. */
  readonly group: number;
  /** Nothing for a kernel that keeps none, or a run that evicts nothing. */
  readonly shadows: Shadows | undefined;
  /** The highest scores. Empty unless they are wanted. */
  readonly scores: readonly OomCandidateRecord[];
  readonly scoredFor: number;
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

function captureLists(
  { machine, happens, columns }: Tracepoint,
  { id, figures }: Cgroup,
): ShownList[] {
  const counters = machine.counters();
  const expected = (list: LruList): boolean =>
    happens(
      list === 'unevictable' ? 'mlock' : list.endsWith('file') ? 'cache_fill' : 'page_mapped',
    );
  // An active list and its inactive one come and go together.
  const inUse = (list: LruList): boolean =>
    LISTS.some((it) => it.slice(-4) === list.slice(-4) && counters[`nr_${it}`] > 0);
  return LISTS.filter((list) => expected(list) || inUse(list)).map((list) => {
    const size = figures[list] / Number(PAGE_SIZE);
    const atTail = Math.min(size, columns);
    const end = (which: 'head' | 'tail', limit: number): ListedPage[] =>
      machine.lru(list, which, limit, id).map((frame) => listedPage(machine, frame));
    return { list, size, head: end('head', Math.min(2, size - atTail)), tail: end('tail', atTail) };
  });
}

function captureEvicted({ event, machine }: Tracepoint): Evicted[] {
  const all = machine.evictions();
  const freed = event.kind === 'frame_free' && all[0]?.latestFree && all[0].pfn === event.frame.pfn;
  const recent = freed ? 1 : event.kind === 'command_end' ? (machine.command()?.evicted ?? 0) : 0;
  return all.slice(0, recent).map((it) => ({ ...it, name: evictedName(machine, it) }));
}

function groupInQuestion({ event, machine }: Tracepoint, groups: readonly Cgroup[]): number {
  if (groups.length === 1) return 0;
  if ('frame' in event && event.frame.use !== 'zero') return event.frame.cgroup;
  const command = machine.command();
  const name = 'group' in event ? event.group : command?.group;
  const named = name ? groups.find((it) => it.name === name)?.id : undefined;
  return named ?? (machine.zone().target || machine.task(command?.pid ?? 0)?.cgroup) ?? 1;
}

/** The step's own process is always among them. */
function captureScores({ event, machine }: Tracepoint, group: number): OomCandidateRecord[] {
  const rank = ({ pid, cgroup }: OomCandidateRecord): number =>
    'task' in event && event.task.pid === pid ? 2 : Number(group === 0 || cgroup === group);
  return machine
    .oomScores(group)
    .sort((a, b) => rank(b) - rank(a) || b.points - a.points)
    .slice(0, MAX_SCORES)
    .sort((a, b) => a.pid - b.pid);
}

export default function capture(tracepoint: Tracepoint): ReclaimCapture {
  const { machine, views, happens, columns } = tracepoint;
  const whole = showsLists(views);
  const [groups, zone, killing] = [machine.cgroups(), machine.zone(), isOom(tracepoint.event)];
  const group = groupInQuestion(tracepoint, groups);
  // Between kills, the scores are those that the first cgroup's kill would use.
  const scoredFor = killing ? zone.target : Math.min(groups.length - 1, group || 1);
  const maps = whole && (happens('mmap') || happens('brk') || machine.counters().nr_vmas > 0);
  return {
    zone: { ...zone, frames: machine.summary().frames },
    pressed: zone.high > zone.min && (happens('kswapd_wake') || happens('direct_reclaim')),
    lists: whole ? captureLists(tracepoint, groups[group] as Cgroup) : [],
    processes: maps ? captureProcesses({ ...tracepoint, columns: 30 }) : undefined,
    disk: whole ? captureDisk(tracepoint, Math.round(columns * 1.5)) : [],
    evicted: captureEvicted(tracepoint),
    groups,
    group,
    shadows: whole && happens('shadow_left') ? captureShadows(tracepoint) : undefined,
    scores:
      killing || views.includes('oom') || views.includes('cgroups')
        ? captureScores(tracepoint, scoredFor)
        : [],
    scoredFor,
  };
}
