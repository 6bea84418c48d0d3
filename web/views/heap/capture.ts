// One process's heap: its chunks, and which of its pages have a frame.

import { range } from 'd3-array';
import {
  type ChunkRecord,
  type Heap,
  type MachineView,
  PAGE_SIZE,
  type TaskRecord,
} from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';
import { focusOf } from '../common/focus.ts';

export interface HeapCapture {
  readonly process: TaskRecord | undefined;
  /** Its `chunks` are those below the top. */
  readonly heap: Heap | undefined;
  /** How many pages a tile stands for, and the bytes of each tile that are in RAM. */
  readonly tile: number;
  readonly resident: readonly number[];
  /** Blocks with a mapping of their own. */
  readonly mapped: readonly (ChunkRecord & { readonly rss: number })[];
  /** The chunk that the step is about. */
  readonly chosen: bigint | undefined;
  /** If that is too small to be seen: it and its neighbours. */
  readonly near: readonly ChunkRecord[];
}

export type HeapStep = Snapshot & HeapCapture;

const [MOST_CHUNKS, MOST_TILES, NEIGHBOURS, SMALL] = [150, 144, 4, 2048];

function chosenIn({ event, machine }: Tracepoint): bigint | undefined {
  const command = machine.command();
  if ('chunk' in event) return event.chunk;
  return command?.verb === 'malloc' && command.nameStart > 0n ? command.nameStart - 16n : undefined;
}

function neighboursOf(machine: MachineView, pid: number, address: bigint): ChunkRecord[] {
  const reach = BigInt(SMALL);
  const around = machine.heap(pid, 2 * SMALL, address - reach, address + reach)?.chunks ?? [];
  const inHeap = around.filter(({ state }) => state !== 'mapped');
  const at = inHeap.findIndex((it) => it.address === address && it.size < SMALL);
  return at < 0 ? [] : inHeap.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS);
}

export default function capture(tracepoint: Tracepoint): HeapCapture {
  const { machine } = tracepoint;
  const process = focusOf(tracepoint)
    .pids.map((pid) => machine.task(pid))
    .find(Boolean);
  const [pid, chosen] = [process?.pid ?? 0, chosenIn(tracepoint)];
  const heap = machine.heap(pid, MOST_CHUNKS);
  const { start = 0n, end = 0n, chunks = [] } = heap ?? {};
  const pages = Number((end - start) / PAGE_SIZE);
  const tile = 2 ** Math.ceil(Math.log2(Math.max(1, pages / MOST_TILES)));
  const at = (page: number): bigint => start + BigInt(Math.min(page, pages)) * PAGE_SIZE;
  const rssOf = (from: bigint, to: bigint): number =>
    machine.smaps({ pid, start: from, end: to }).rss;
  return {
    ...{ process, tile, chosen },
    heap: heap && { ...heap, chunks: chunks.filter(({ state }) => state !== 'mapped') },
    resident: range(0, pages, tile).map((page) => rssOf(at(page), at(page + tile))),
    mapped: chunks.flatMap((it) =>
      it.state === 'mapped' ? { ...it, rss: rssOf(it.address, it.address + BigInt(it.size)) } : [],
    ),
    near: heap && chosen ? neighboursOf(machine, pid, chosen) : [],
  };
}
