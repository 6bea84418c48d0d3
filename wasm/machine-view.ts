// A read-only window on the machine as it is now, even in the middle of an operation.

import {
  type Areas,
  type Cgroup,
  type Counters,
  CPU_MODES,
  type CpuTime,
  type Heap,
  type Mmu,
  type Owners,
  only,
  type Replay,
  type Stand,
  type Step,
  type Time,
} from './answers.ts';
import type { Calls, Core } from './core.ts';
import {
  type AnonVmaRecord,
  type AreaNodeRecord,
  type BlockRecord,
  CACHE_ID,
  type CacheRecord,
  CORE_SETTINGS,
  COUNTER_NAMES,
  type CommandRecord,
  type CommitRecord,
  type EntryRecord,
  type EvictionRecord,
  type FilePageRecord,
  type FileRecord,
  type FrameRecord,
  type GeometryRecord,
  type GivenRecord,
  type LabelRecord,
  type LaneRecord,
  type LevelRecord,
  type LockRecord,
  LRU_LIST,
  type LruList,
  type MachineRecord,
  type MapperRecord,
  MEMCG_FIGURE_NAMES,
  type MmuRecord,
  type OomCandidateRecord,
  type OwnersRecord,
  type PageUseRecord,
  type PartyRecord,
  type ProfileRecord,
  type PromiseRecord,
  type Records,
  type RmapRecord,
  type SegmentRecord,
  type ShadowRecord,
  type SlabRecord,
  type SmapsRecord,
  type StandRecord,
  type SwapSlotRecord,
  type TableRecord,
  type TableStepRecord,
  type TaskRecord,
  type TlbEntryRecord,
  type TlbWayRecord,
  type TraceEvent,
  type TreeNodeRecord,
  type UsageRecord,
  type VmaRecord,
  type ZoneRecord,
} from './generated/abi.ts';

const ALL = 0x7fffffff;

/** Only while the core is telling its listener of an event. */
export function currentStep(core: Core): Step {
  const [first, ...calls] = core.ask((it) => it.describe_event());
  const event = { kind: first?.name, ...first?.fields } as TraceEvent;
  return { event, stack: only('call', calls) };
}

/** Copying this is several times as fast as adding so many keys to an empty object. */
const NO_COUNTERS = Object.fromEntries(COUNTER_NAMES.map((name) => [name, 0])) as Counters;

export class MachineView {
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  /** Those in force, as the words of `struct settings`. */
  settings(): ReadonlyMap<string, number | undefined> {
    const numbers = this.#ask('number', (it) => it.describe_settings());
    return new Map(CORE_SETTINGS.map((name, at) => [name, numbers[at]?.value]));
  }

  summary(): MachineRecord & { readonly levels: LevelRecord[] } {
    const answers = this.#core.ask((it) => it.describe_machine());
    return { ...(only('machine', answers)[0] as MachineRecord), levels: only('level', answers) };
  }

  counters(): Counters {
    const counters = { ...NO_COUNTERS };
    const numbers = this.#core.counters(COUNTER_NAMES.length);
    for (const [index, name] of COUNTER_NAMES.entries()) counters[name] = numbers[index] ?? 0;
    return counters;
  }

  /** The command that is running, or ran last. */
  command(): CommandRecord | undefined {
    return this.#ask('command', (it) => it.describe_command())[0];
  }

  /** Of that CPU, or else of the one that acted last. */
  tlb(cpu?: number): TlbEntryRecord[] {
    return this.#ask('tlb_entry', (it) =>
      cpu === undefined ? it.describe_tlb() : it.describe_cpu_tlb(cpu),
    );
  }

  stand(cpu: number): Stand {
    const answers = this.#core.ask((it) => it.describe_stand(cpu));
    const [stand, locks] = [only('stand', answers)[0] as StandRecord, only('lock', answers)];
    const [holds, wants] = [locks.slice(0, stand.held), locks[stand.held]];
    return { ...stand, holds, wants, stack: only('call', answers) };
  }

  /** Nothing for a frame that was never handed out. */
  frame(pfn: number): FrameRecord | undefined {
    return this.#ask('frame', (it) => it.describe_frame(pfn))[0];
  }

  /** Live processes, oldest first. */
  tasks(fromPid = 0, limit = ALL): TaskRecord[] {
    return this.#ask('task', (it) => it.describe_tasks(fromPid, limit));
  }

  task(pid: number): TaskRecord | undefined {
    return this.tasks(pid, 1).find((task) => task.pid === pid);
  }

  countTasks(belowPid = ALL): number {
    return this.#core.call((it) => it.count_tasks_before(belowPid));
  }

  vmas(pid: number, first = 0, limit = ALL): VmaRecord[] {
    return this.#ask('vma', (it) => it.describe_vmas(pid, first, limit));
  }

  countVmas(pid: number, belowAddress: bigint): number {
    return this.#core.call((it) => it.count_vmas_before(pid, belowAddress));
  }

  /** Where a process's searches for free addresses begin, and how far the present one has got. */
  areas(pid: number): Areas | undefined {
    const answers = this.#core.ask((it) => it.describe_areas(pid));
    const [[areas], [search]] = [only('areas', answers), only('search', answers)];
    return areas && { ...areas, search, looks: only('look', answers) };
  }

  /** The gap tree in address order. Given an address, all but the path to it is folded. */
  areaTree(pid: number, pathTo?: bigint): AreaNodeRecord[] {
    return this.#ask('area_node', (it) =>
      it.describe_area_tree(pid, pathTo ?? 0n, Number(pathTo === undefined)),
    );
  }

  /** The ids of the anon_vmas that list a VMA, newest first. */
  chain({ pid, start }: VmaRecord): number[] {
    return this.#ask('number', (it) => it.describe_chain(pid, start)).map(({ value }) => value);
  }

  /** The newest name that the process has for an address. */
  label(pid: number, address: bigint): LabelRecord | undefined {
    return this.#ask('label', (it) => it.describe_label(pid, address))[0];
  }

  labels(pid: number): LabelRecord[] {
    return this.#ask('label', (it) => it.describe_labels(pid));
  }

  /** The entries in a range that are not empty. */
  entries(pid: number, start: bigint, end: bigint): EntryRecord[] {
    return this.#ask('entry', (it) => it.describe_entries(pid, start, end));
  }

  /** In bytes. This visits every page that it maps. */
  usage(pid: number): UsageRecord {
    return this.#ask('usage', (it) => it.describe_usage(pid))[0] ?? { vsz: 0, pss: 0, uss: 0 };
  }

  /** The same for a range, as /proc/PID/smaps has it. */
  smaps({ pid, start, end }: Pick<VmaRecord, 'pid' | 'start' | 'end'>): SmapsRecord {
    return this.#ask('smaps', (it) => it.describe_smaps(pid, start, end))[0] as SmapsRecord;
  }

  /** What malloc has, if it has been called. Of more than `limit` chunks in the range, runs stand for many. */
  heap(pid: number, limit: number, start = 0n, end = 2n ** 62n): Heap | undefined {
    const answers = this.#core.ask((it) => it.describe_heap(pid, start, end, limit));
    const [heap] = only('heap', answers);
    return heap && { ...heap, chunks: only('chunk', answers) };
  }

  /** The free blocks of each order. Empty without the buddy allocator. */
  buddyinfo(): number[] {
    return this.#ask('number', (it) => it.describe_buddyinfo()).map(({ value }) => value);
  }

  /** Free blocks, and runs of frames in one use. */
  blocks(first = 0, end = ALL): BlockRecord[] {
    return this.#ask('block', (it) => it.describe_blocks(first, end));
  }

  caches(): CacheRecord[] {
    return this.#ask('cache', (it) => it.describe_caches());
  }

  /** By frame. A slot is 0 if it is free, or else a VMA's pid, or 1. */
  slabs(
    { id, perFrame }: CacheRecord,
    limit: number,
  ): (SlabRecord & { readonly slots: number[] })[] {
    const answers = this.#core.ask((it) => it.describe_slabs(CACHE_ID[id], limit));
    const slots = only('number', answers).map(({ value }) => value);
    return only('slab', answers).map((it, at) => ({
      ...it,
      slots: slots.slice(at * perFrame, (at + 1) * perFrame),
    }));
  }

  /** The OOM killer's score for a process that holds so many pages, on a machine of `total`. */
  score(pages: number, adjustment: number, total: number): number {
    return Number(
      this.#core.call((it) => it.score_process(BigInt(pages), adjustment, BigInt(total))),
    );
  }

  /** Its page tables, each before those below it. */
  tables(pid: number, limit = ALL): TableRecord[] {
    return this.#ask('table', (it) => it.describe_tables(pid, limit));
  }

  /** The tables on the way to an address, from the top, as far as they exist. */
  walk(pid: number, address: bigint): TableStepRecord[] {
    return this.#ask('table_step', (it) => it.describe_walk(pid, address));
  }

  /** How the hardware cuts an address, from the top level down, and how its latest lookup went. */
  mmu(): Mmu {
    const answers = this.#core.ask((it) => it.describe_mmu());
    return { ...(only('mmu', answers)[0] as MmuRecord), levels: only('mmu_level', answers) };
  }

  /** Of a teaching machine. */
  geometry(): GeometryRecord {
    return this.#ask('geometry', (it) => it.describe_geometry())[0] as GeometryRecord;
  }

  /** A process's entries that lead to a range and are not empty, each before those below it. */
  given(pid: number, start = 0n, end = 2n ** 62n, limit = ALL): GivenRecord[] {
    return this.#ask('given', (it) => it.describe_given(pid, start, end, limit));
  }

  segments(pid: number): SegmentRecord[] {
    return this.#ask('segment', (it) => it.describe_segments(pid));
  }

  /** Those that were ever filled, in the TLB of the CPU that acted last. */
  tlbWays(): TlbWayRecord[] {
    return this.#ask('tlb_way', (it) => it.describe_tlb_ways());
  }

  tlbSetOf(pid: number, address: bigint): number {
    return this.#core.call((it) => it.tlb_set_of(pid, address));
  }

  /** An anon_vma, with the first `limit` VMAs that it lists. */
  anonVma(id: number, limit = ALL): (AnonVmaRecord & { readonly vmas: VmaRecord[] }) | undefined {
    const answers = this.#core.ask((it) => it.describe_anon_vma(id, limit));
    const [anonVma] = only('anon_vma', answers);
    return anonVma && { ...anonVma, vmas: only('vma', answers) };
  }

  time(): Time {
    const cpus = this.#ask('cpu', (it) => it.describe_cpus()).map(
      ({ user, system, spin, ioWait, idle }) => ({ user, system, spin, io_wait: ioWait, idle }),
    );
    const totals = CPU_MODES.map((mode) => [mode, cpus.reduce((sum, cpu) => sum + cpu[mode], 0)]);
    return { elapsed: this.summary().now, ...(Object.fromEntries(totals) as CpuTime), cpus };
  }

  /** What each CPU is doing now. */
  lanes(): LaneRecord[] {
    return this.#ask('lane', (it) => it.describe_lanes());
  }

  /** One for each class of lock that has been taken. */
  lockTotals(): LockRecord[] {
    return this.#ask('lock', (it) => it.describe_lock_totals()).filter((it) => it.acquisitions > 0);
  }

  /** The most waited for first. */
  locks(which: 'contended' | 'all'): LockRecord[] {
    const locks = this.#ask('lock', (it) => it.describe_locks(Number(which === 'contended')));
    return locks.sort((a, b) => b.waited - a.waited || b.held - a.held);
  }

  /** A lock's holders, and then its waiters in their order. */
  parties(serial: number, limit = ALL): PartyRecord[] {
    return this.#ask('party', (it) => it.describe_parties(serial, limit));
  }

  /** The kernel's time by function, the largest first. */
  profile(): ProfileRecord[] {
    return this.#ask('profile', (it) => it.describe_profile()).sort((a, b) => b.ns - a.ns);
  }

  /** The checks in force, the secrets, and the last `limit` frames to be freed. */
  owners(limit: number): Owners {
    const answers = this.#core.ask((it) => it.describe_owners(limit));
    const checks = only('owners', answers)[0] as OwnersRecord;
    return { ...checks, secrets: only('secret', answers), free: only('frame', answers) };
  }

  /** The latest two, the older first. */
  replays(): Replay[] {
    const answers = this.#core.ask((it) => it.describe_replays());
    const columns = only('column', answers);
    return only('replay', answers).map((replay) => ({
      ...replay,
      columns: columns.filter(({ serial }) => serial === replay.serial),
    }));
  }

  zone(): ZoneRecord {
    return this.#ask('zone', (it) => it.describe_zone())[0] as ZoneRecord;
  }

  /** By id. The first is the root, which has no name and no limit. */
  cgroups(): Cgroup[] {
    const answers = this.#core.ask((it) => it.describe_cgroups());
    const numbers = only('number', answers);
    return only('cgroup', answers).map((group) => {
      const first = group.id * MEMCG_FIGURE_NAMES.length;
      const figures = MEMCG_FIGURE_NAMES.map((name, at) => [name, numbers[first + at]?.value]);
      return { ...group, figures: Object.fromEntries(figures) };
    });
  }

  /** Every process, scored as if that cgroup were out of memory. */
  oomScores(cgroup = 0): OomCandidateRecord[] {
    return this.#ask('oom_candidate', (it) => it.describe_oom_scores(cgroup));
  }

  commit(): CommitRecord & { readonly promises: PromiseRecord[] } {
    const answers = this.#core.ask((it) => it.describe_commit());
    return { ...(only('commit', answers)[0] as CommitRecord), promises: only('promise', answers) };
  }

  /** The newest `limit` of files, then as many of swap. */
  shadows(limit = ALL): ShadowRecord[] {
    return this.#ask('shadow', (it) => it.describe_shadows(limit));
  }

  /** The last few, the latest first. */
  evictions(): EvictionRecord[] {
    return this.#ask('eviction', (it) => it.describe_evictions());
  }

  /** Slots count from 1. */
  swapSlots(first: number, limit: number): SwapSlotRecord[] {
    return this.#ask('swap_slot', (it) => it.describe_swap_slots(first, limit));
  }

  /** Those on the disk, the oldest first. */
  files(): FileRecord[] {
    return this.#ask('file', (it) => it.describe_files()).sort((a, b) => a.id - b.id);
  }

  /** What the disk has of a file, and the frames that cache it. */
  filePages(id: number, first: number, limit: number): FilePageRecord[] {
    return this.#ask('file_page', (it) => it.describe_file_pages(id, BigInt(first), limit));
  }

  /** Up to `limit` frames from one end of a list, always given from head to tail. */
  lru(list: LruList, end: 'head' | 'tail' = 'head', limit = ALL, cgroup = 0): FrameRecord[] {
    const fromTail = end === 'tail';
    const frames = this.#ask('frame', (it) =>
      it.describe_lru(cgroup, LRU_LIST[list], limit, Number(fromTail)),
    );
    return fromTail ? frames.reverse() : frames;
  }

  /** Where the reverse map would look for a frame, whether or not it is mapped there. */
  mappers(pfn: number, limit = ALL, first = 0): MapperRecord[] {
    return this.#ask('mapper', (it) => it.describe_mappers(pfn, first, limit));
  }

  /** What a frame and all of its PTEs together know of its use. */
  pageUse(pfn: number): PageUseRecord {
    return this.#ask('page_use', (it) => it.describe_page_use(pfn))[0] as PageUseRecord;
  }

  /** A frame that is mapped, though its anon_vma has been freed. */
  danglingFrame(): FrameRecord | undefined {
    return this.#ask('frame', (it) => it.describe_dangling())[0];
  }

  /** What leads from a frame to its mappers. A tree comes whole, if it has at most `limit` nodes. */
  rmap(pfn: number, limit = ALL): (RmapRecord & { readonly tree: TreeNodeRecord[] }) | undefined {
    const answers = this.#core.ask((it) => it.describe_rmap(pfn, limit));
    const [rmap] = only('rmap', answers);
    return rmap && { ...rmap, tree: only('tree_node', answers) };
  }

  /** A place in FRAME_CLASS for every frame. */
  frameClasses(): Uint8Array {
    return this.#core.frameClasses(this.summary().frames);
  }

  #ask<Name extends keyof Records>(name: Name, question: (calls: Calls) => void): Records[Name][] {
    return only(name, this.#core.ask(question));
  }
}
