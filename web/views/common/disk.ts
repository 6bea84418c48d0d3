// Chooses what to show of the disk: swap slots, and the pages of files.
import { sum } from 'd3-array';
import { pageName } from '../../../lib/timeline/index.ts';
import {
  type FileRecord,
  type FrameRecord,
  type MachineView,
  PAGE_SIZE,
} from '../../../wasm/index.ts';
import type { Tracepoint } from '../../engine/snapshot.ts';
import { blockAround } from './processes.ts';

/** One page's worth of disk. */
export interface Block {
  /** A slot's number, or a page's index in its file. */
  readonly index: number;
  /** Nothing while it is empty, or its first write is under way. */
  readonly value: number | undefined;
  readonly used: boolean;
  /** The frame that holds the same page. */
  readonly pfn: number | undefined;
  /** In swap: whose page it is. */
  readonly owner: { readonly pid: number; readonly name: string } | undefined;
}

/** A file, or with no name, the swap area. */
export interface Extent {
  readonly file: string;
  readonly size: number;
  readonly blocks: readonly Block[];
}

const MAX_FILES = 3;

export const blockKey = (file: string, index: number | bigint): string => `block:${file}:${index}`;

/** The place on the disk where a page belongs, if it has one. */
export function homeOf({
  file,
  index,
  swapSlot,
}: Pick<FrameRecord, 'file' | 'index' | 'swapSlot'>): string | undefined {
  if (swapSlot) return blockKey('', swapSlot);
  return file ? blockKey(file, index) : undefined;
}

/** The place on the disk that the step is about, or else where a command or an eviction last was. */
function placeOf({
  event,
  machine,
}: Tracepoint): Pick<FrameRecord, 'file' | 'index' | 'swapSlot'> | undefined {
  if ('frame' in event && homeOf(event.frame)) return event.frame;
  const command = machine.command();
  if (command?.verb === 'pread')
    return { file: command.file, index: (command.offset + command.done) / PAGE_SIZE, swapSlot: 0 };
  return command?.file ? { file: command.file, index: 0n, swapSlot: 0 } : machine.evictions()[0];
}

function swapArea(machine: MachineView, size: number, around: number, room: number): Extent {
  const [first, end] = blockAround(Math.max(0, around - 1), room, size);
  const blocks = machine
    .swapSlots(first + 1, end - first)
    .map(({ slot, used, stored, value, pfn, pid, address }) => ({
      index: slot,
      value: stored ? value : undefined,
      used,
      pfn: pfn || undefined,
      owner: pid ? { pid, name: pageName(machine, pid, address) } : undefined,
    }));
  return { file: '', size, blocks };
}

function fileExtent(
  machine: MachineView,
  { id, name, pages }: FileRecord,
  around: number,
  room: number,
): Extent {
  const [first, end] = blockAround(around, room, pages);
  const blocks = machine
    .filePages(id, first, end - first)
    .map((it) => ({ ...it, used: true, pfn: it.pfn || undefined, owner: undefined }));
  return { file: name, size: pages, blocks };
}

/** About `room` blocks in all. Swap is there from the start of a run that will use it. */
export function captureDisk(tracepoint: Tracepoint, room: number): Extent[] {
  const { machine, happens } = tracepoint;
  const place = placeOf(tracepoint);
  const all = machine.files();
  const files = all
    .filter(({ name }, at) => name === place?.file || at >= all.length - MAX_FILES)
    .slice(0, MAX_FILES);
  const slots =
    happens('page_written') && (all.length === 0 || happens('page_mapped'))
      ? machine.zone().swapSlots
      : 0;
  const sizes = [slots, ...files.map(({ pages }) => pages)];
  let each = room;
  while (each > 2 && sum(sizes, (size) => Math.min(size, each + 1)) > room) each--;
  return [
    ...(slots > 0 ? [swapArea(machine, slots, place?.swapSlot ?? 0, Math.min(each, 8))] : []),
    ...files.map((it) =>
      fileExtent(machine, it, it.name === place?.file ? Number(place.index) : 0, each),
    ),
  ];
}
