// One process's largest VMAs in pieces of 2 MiB: how each is mapped, and what of it the TLB holds.

import { range, sum } from 'd3-array';
import { vmaName } from '../../../lib/timeline/index.ts';
import {
  HUGE_FRAMES,
  type MachineView,
  PAGE_SIZE,
  type TaskRecord,
  VM_FLAG,
  type VmaRecord,
} from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';
import { focusOf } from '../common/focus.ts';

/** In bytes from the start of its VMA. */
export interface Stretch {
  readonly from: number;
  readonly size: number;
}

/** What one PMD entry is for. */
export interface Piece extends Stretch {
  readonly huge: boolean;
  /** The small pages that are mapped in it. */
  readonly runs: readonly Stretch[];
}

export interface Area {
  readonly start: bigint;
  readonly name: string;
  readonly size: number;
  readonly rss: number;
  /** It has huge pages, or is empty and may get them. */
  readonly huge: boolean;
  /** Only the first few. */
  readonly pieces: readonly Piece[];
  /** Its entries in the TLB. */
  readonly cached: readonly Stretch[];
}

export interface ReachCapture {
  readonly process: TaskRecord | undefined;
  readonly areas: readonly Area[];
  readonly tlbEntries: number;
}

export type ReachStep = Snapshot & ReachCapture;

export const [SMALL, HUGE] = [Number(PAGE_SIZE), HUGE_FRAMES * Number(PAGE_SIZE)];
const [MOST_AREAS, MOST_PIECES, AMONG] = [4, 16, 200];

export const coveredOf = ({ cached }: Area): number => sum(cached, ({ size }) => size);

function runsOf(
  machine: MachineView,
  { pid, start }: VmaRecord,
  { from, size }: Stretch,
): Stretch[] {
  const runs: { from: number; size: number }[] = [];
  for (const { address, present } of machine.entries(
    pid,
    start + BigInt(from),
    start + BigInt(from + size),
  )) {
    const [last, at] = [runs.at(-1), Number(address - start)];
    if (present && last && last.from + last.size === at) last.size += SMALL;
    else if (present) runs.push({ from: at, size: SMALL });
  }
  return runs;
}

function piecesOf(machine: MachineView, vma: VmaRecord): Piece[] {
  const [before, size] = [Number(vma.start % BigInt(HUGE)), Number(vma.end - vma.start)];
  return range(-before, Math.min(size, MOST_PIECES * HUGE - before), HUGE).map((edge) => {
    const from = Math.max(0, edge);
    const [piece, start] = [
      { from, size: Math.min(size, edge + HUGE) - from },
      vma.start + BigInt(from),
    ];
    const huge = machine.entries(vma.pid, start, start + PAGE_SIZE)[0]?.huge ?? false;
    const isFull =
      machine.smaps({ pid: vma.pid, start, end: start + BigInt(piece.size) }).rss === piece.size;
    return { ...piece, huge, runs: huge ? [] : isFull ? [piece] : runsOf(machine, vma, piece) };
  });
}

const mayGetHuge = ({ flags, file, start, end }: VmaRecord, thp: unknown): boolean =>
  !file &&
  end - start >= HUGE &&
  (thp === 'always'
    ? !(flags & VM_FLAG.nohugepage)
    : thp === 'madvise' && (flags & VM_FLAG.hugepage) !== 0);

export default function capture(tracepoint: Tracepoint): ReachCapture {
  const { machine, settings } = tracepoint;
  const process = focusOf(tracepoint)
    .pids.map((pid) => machine.task(pid))
    .find(Boolean);
  const pid = process?.pid ?? 0;
  const tlb = machine.tlb().filter((it) => it.pid === pid);
  const areas = (process ? machine.vmas(pid, 0, AMONG) : [])
    .sort((a, b) => Number(b.end - b.start - (a.end - a.start)))
    .slice(0, MOST_AREAS)
    .sort((a, b) => Number(a.start - b.start))
    .map((vma) => ({ vma, smaps: machine.smaps(vma) }))
    .map(({ vma, smaps }) => ({
      ...{ start: vma.start, name: vmaName(machine, vma), size: Number(vma.end - vma.start) },
      rss: smaps.rss,
      huge: smaps.rss > 0 ? smaps.huge > 0 : mayGetHuge(vma, settings.thp),
      pieces: piecesOf(machine, vma),
      cached: tlb
        .filter(({ address }) => address >= vma.start && address < vma.end)
        .map((it) => ({ from: Number(it.address - vma.start), size: it.huge ? HUGE : SMALL })),
    }));
  return { process, areas, tlbEntries: Number(settings.tlb_sets) * Number(settings.tlb_ways) };
}
