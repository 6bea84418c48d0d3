// The address that a process is using, and what the hardware finds on the way to its frame.

import { type Geometry, geometryOf, isTeaching } from '../../../lib/scenario/index.ts';
import { commandAddress, indexIn, tableName } from '../../../lib/timeline/index.ts';
import {
  type EntryRecord,
  type FrameRecord,
  type GeometryRecord,
  type GivenRecord,
  HUGE_FRAMES,
  isAccess,
  isAtByte,
  type Mmu,
  type MmuLevelRecord,
  PAGE_SIZE,
  type SegmentRecord,
  type TaskRecord,
  type Verb,
} from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';
import { type Access, accessOf, shownTask } from '../common/teaching.ts';

/** One entry of a table. `target` is a frame, or a slot of swap. */
export interface TableEntry {
  readonly index: number;
  readonly holds: 'table' | 'page' | 'swap' | 'nothing' | 'withheld' | 'kernel' | 'invalid';
  readonly target: number;
}

export interface Level extends MmuLevelRecord {
  /** Linux's name for it. `name` is the processor's. */
  readonly title: string;
  readonly index: number;
  /** The table's frame, once the walk has come to it. */
  readonly table: number | undefined;
  /** The chosen entry and its neighbours, likewise. */
  readonly entries: readonly TableEntry[];
}

export interface Translation {
  readonly task: TaskRecord;
  readonly verb: Verb;
  readonly address: bigint;
  /** Without the last, once the MMU knows that the page is a huge one. */
  readonly levels: readonly Level[];
  /** The first frame of that huge page. */
  readonly head: number | undefined;
  readonly tlb: 'unasked' | 'hit' | 'miss';
  /** The frame that the TLB has for this page, once it has been asked. */
  readonly cached: number | undefined;
  /** The PTE, once the walk has read it. */
  readonly pte:
    | Pick<EntryRecord, 'pte' | 'hardwarePte' | 'present' | 'pfn' | 'swapped' | 'swapSlot'>
    | undefined;
  /** The frame, once something points at it. */
  readonly frame: FrameRecord | undefined;
  readonly outcome: 'open' | 'fault' | 'translated' | 'done';
}

/** A teaching machine, with the contents that its scenario has given one process. */
export interface Given extends Geometry, GeometryRecord {
  readonly bare: boolean;
  readonly task: TaskRecord | undefined;
  readonly entries: readonly GivenRecord[];
  /** There were more than these. */
  readonly partial: boolean;
  readonly segments: readonly SegmentRecord[];
  readonly access: Access | undefined;
}

export interface WalkCapture {
  /** Only on a teaching machine. */
  readonly given: Given | undefined;
  /** The same for any machine, in the view `entries`. */
  readonly contents: Given | undefined;
  readonly arch: string;
  readonly mmu: Mmu;
  readonly translation: Translation | undefined;
}

export type WalkStep = Snapshot & WalkCapture;

const MAX_GIVEN = 200;
const EMPTY_PTE = { pte: 0n, hardwarePte: 0n, present: false, pfn: 0, swapped: false, swapSlot: 0 };

const givenAt = (
  { machine }: Tracepoint,
  pid: number,
  address: bigint,
  level: number,
): GivenRecord | undefined => machine.given(pid, address, address + 1n)[level];

/** The first frame of the huge page that `address` lies in, if it does. */
function headAt(
  { machine }: Tracepoint,
  mmu: Mmu,
  pid: number,
  address: bigint,
): number | undefined {
  const page = address - (address % PAGE_SIZE);
  const [entry] = machine.entries(pid, page, page + PAGE_SIZE);
  if (!entry?.huge) return undefined;
  // Each part of the huge zero page is given as the zero page.
  return entry.pfn - (entry.pfn % HUGE_FRAMES) || Number((entry.pte & mmu.frameBits) / PAGE_SIZE);
}

function entryAt(
  tracepoint: Tracepoint,
  mmu: Mmu,
  pid: number,
  address: bigint,
  level: number,
): Omit<TableEntry, 'index'> {
  const { machine, settings } = tracepoint;
  if (isTeaching(settings)) {
    const { valid, pfn: target = 0 } = givenAt(tracepoint, pid, address, level) ?? {};
    return { holds: !valid ? 'invalid' : level < mmu.levels.length - 1 ? 'table' : 'page', target };
  }
  if (address >= mmu.taskSize) return { holds: 'kernel', target: 0 };
  if (level < mmu.levels.length - 1) {
    const next = machine.walk(pid, address)[level]?.next;
    const head = next ? undefined : headAt(tracepoint, mmu, pid, address);
    if (head) return { holds: 'page', target: head };
    return next ? { holds: 'table', target: next } : { holds: 'nothing', target: 0 };
  }
  const page = address - (address % PAGE_SIZE);
  const [entry] = machine.entries(pid, page, page + PAGE_SIZE);
  if (entry?.swapped) return { holds: 'swap', target: entry.swapSlot };
  // Where the MMU reads a second table, a PTE that Linux has may be kept from it.
  const seen = entry?.present && (entry.hardwarePte > 0n || !machine.summary().hardwarePtes);
  return seen
    ? { holds: 'page', target: entry.pfn }
    : { holds: entry?.present ? 'withheld' : 'nothing', target: 0 };
}

function levelsOf(
  tracepoint: Tracepoint,
  mmu: Mmu,
  pid: number,
  address: bigint,
  read: number,
): Level[] {
  const steps = tracepoint.machine.walk(pid, address).slice(0, read);
  return mmu.levels.map((level, at) => {
    const index = indexIn(level, address);
    const near = steps[at]
      ? [-1, 0, 1].filter((by) => index + by >= 0 && index + by < 2 ** level.bits)
      : [];
    const entries = near.map((by) => ({
      index: index + by,
      ...entryAt(tracepoint, mmu, pid, address + (BigInt(by) << BigInt(level.shift)), at),
    }));
    return {
      ...level,
      title: tableName(at, mmu.levels.length, isTeaching(tracepoint.settings)),
      index,
      table: steps[at]?.table,
      entries,
    };
  });
}

function outcomeOf({ event, machine }: Tracepoint): Translation['outcome'] {
  if (event.kind === 'page_fault' || machine.summary().activity !== 'command') return 'fault';
  if (event.kind === 'command_end') return event.status === 'ok' ? 'done' : 'fault';
  if (event.kind === 'access_done' || event.kind === 'secret_leak') return 'done';
  return event.kind === 'tlb_hit' || event.kind === 'tlb_fill' ? 'translated' : 'open';
}

function pteOf(
  tracepoint: Tracepoint,
  mmu: Mmu,
  pid: number,
  page: bigint,
): NonNullable<Translation['pte']> {
  if (!isTeaching(tracepoint.settings))
    return tracepoint.machine.entries(pid, page, page + PAGE_SIZE)[0] ?? EMPTY_PTE;
  const given = givenAt(tracepoint, pid, page, mmu.levels.length - 1);
  // The bits of an entry that is not valid still have their meaning here.
  return given ? { ...EMPTY_PTE, pte: given.entry, present: true, pfn: given.pfn } : EMPTY_PTE;
}

function translationOf(tracepoint: Tracepoint, mmu: Mmu): Translation | undefined {
  const { event, machine } = tracepoint;
  const command = machine.command();
  const [page, task] = [commandAddress(command), machine.task(command?.pid ?? 0)];
  if (!isAccess(command) || page === undefined || !task) return undefined;
  const address = isAtByte(command) ? command.target : page;
  const outcome = outcomeOf(tracepoint);
  const tlb =
    outcome === 'open' && event.kind !== 'walk_step' ? 'unasked' : mmu.tlbHit ? 'hit' : 'miss';
  const read =
    event.kind === 'walk_step' ? event.level + 1 : tlb === 'miss' ? mmu.levels.length : 0;
  const known =
    !isTeaching(tracepoint.settings) && (tlb === 'hit' || read >= mmu.levels.length - 1);
  const head = known ? headAt(tracepoint, mmu, task.pid, address) : undefined;
  const levels = levelsOf(tracepoint, mmu, task.pid, address, read).slice(0, head ? -1 : undefined);
  const entry = pteOf(tracepoint, mmu, task.pid, page);
  const last = levels.at(-1);
  const mapped =
    tlb === 'hit' || last?.entries.some((it) => it.index === last.index && it.holds === 'page');
  const within = head ? Number((page / PAGE_SIZE) % BigInt(HUGE_FRAMES)) : 0;
  const cached = machine
    .tlb()
    .find((it) => it.pid === task.pid && it.address === page - BigInt(within) * PAGE_SIZE);
  const pfn = tlb === 'hit' && cached ? cached.pfn : (head ?? entry.pfn);
  return {
    ...{ task, address, levels, head, tlb, outcome },
    verb: command.verb,
    cached: tlb === 'unasked' ? undefined : cached?.pfn,
    pte: last?.table === undefined ? undefined : { ...entry, pfn: head ?? entry.pfn },
    frame: mapped ? machine.frame(pfn + within) : undefined,
  };
}

function givenOf(tracepoint: Tracepoint): Given {
  const { machine, settings } = tracepoint;
  const task = shownTask(tracepoint);
  const entries = machine.given(task?.pid ?? 0, undefined, undefined, MAX_GIVEN);
  return {
    ...{ ...geometryOf(settings), ...machine.geometry(), task, entries },
    bare: isTeaching(settings),
    table_levels: machine.mmu().levels.length,
    partial: entries.length === MAX_GIVEN,
    segments: machine.segments(task?.pid ?? 0),
    access: accessOf(tracepoint),
  };
}

export default function capture(tracepoint: Tracepoint): WalkCapture {
  const { machine, settings, event, views } = tracepoint;
  const mmu = machine.mmu();
  const given = isTeaching(settings) ? givenOf(tracepoint) : undefined;
  // On a teaching machine the address is first shown whole, so that the reader can cut it.
  const uncut = given && (!given.access || event.kind === 'access' || settings.arch === 'segments');
  return {
    arch: String(settings.arch),
    mmu,
    given,
    contents: views.includes('entries') ? (given ?? givenOf(tracepoint)) : undefined,
    translation: uncut ? undefined : translationOf(tracepoint, mmu),
  };
}
