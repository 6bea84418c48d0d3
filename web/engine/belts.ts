// Chooses what to show of the LRU lists: their two ends, where everything happens.

import type { EventName } from '../../lib/timeline/index.ts';
import { frameName, pageName } from '../../lib/timeline/index.ts';
import type { MachineView, Step } from '../../wasm/index.ts';
import { type FrameRecord, type LruList, VM_FLAG } from '../../wasm/index.ts';
import type { Belt, Lens, Scan, Tile } from './picture.ts';

/** In the order that they are drawn: each active list above the one that it feeds. */
const LISTS = [
  'active_file',
  'inactive_file',
  'active_anon',
  'inactive_anon',
  'unevictable',
] as const satisfies LruList[];
const SCANNERS = ['shrink_active_list', 'shrink_inactive_list', 'evict_page'];
/** A page with more mappers than this may be young without its tile showing it. */
const MAPPERS_ASKED = 64;
const MAPPERS_SHOWN = 3;

function tileOf(machine: MachineView, frame: FrameRecord): Tile {
  const candidates = machine.mappers(frame.pfn, MAPPERS_ASKED);
  const mappers = candidates.filter(({ hit }) => hit);
  const owner = frame.use === 'anon' ? (mappers[0] ?? candidates[0]) : undefined;
  return {
    ...frame,
    name: frameName(machine, frame, candidates),
    pid: owner?.pid,
    process: owner?.process,
    young: mappers.some(({ young }) => young),
    executable: candidates.some(({ flags }) => flags & VM_FLAG.exec),
    written: frame.dirty || mappers.some(({ dirty }) => dirty),
  };
}

/** The lists that a run with these events is going to use. */
export function listsUsed(has: (event: EventName) => boolean): LruList[] {
  return LISTS.filter((list) =>
    list === 'unevictable'
      ? has('mlock')
      : has(list.endsWith('file') ? 'cache_fill' : 'page_mapped'),
  );
}

export function captureBelts(machine: MachineView, lens: Lens): Belt[] {
  const { counters } = machine.summary();
  const columns = Math.max(7, Math.floor(lens.columns * 0.7));
  // An active list and its inactive one come and go together.
  const inUse = (list: (typeof LISTS)[number]): boolean =>
    LISTS.some((it) => it.slice(-4) === list.slice(-4) && counters[`nr_${it}`] > 0);
  return LISTS.filter((list) => lens.lists?.includes(list) || inUse(list)).map((list) => {
    const size = counters[`nr_${list}`];
    const atHead = size <= columns ? 0 : Math.floor((columns - 1) / 3);
    const atTail = size <= columns ? size : columns - 1 - atHead;
    const tiles = (end: 'head' | 'tail', limit: number): Tile[] =>
      machine.lru(list, end, limit).map((frame) => tileOf(machine, frame));
    return { list, size, head: tiles('head', atHead), tail: tiles('tail', atTail) };
  });
}

export function captureScan({ event, stack }: Step, machine: MachineView): Scan | undefined {
  if (!('frame' in event) || !stack.some((call) => SCANNERS.includes(call.function)))
    return undefined;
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
