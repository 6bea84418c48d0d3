// The sentences for the LRU lists, their scans, and running short of memory.

import {
  code,
  count,
  duration,
  filePage,
  number,
  type Phrase,
  say,
  who,
} from '../../lib/text/index.ts';
import { frameName, pages } from '../../lib/timeline/index.ts';
import type { FrameRecord, LruList, ScanBalance, TraceEvent, Verdict } from '../../wasm/index.ts';
import type { Context, Sentences } from './context.ts';

/** `inactive file`. */
export const listName = (list: LruList): string =>
  list.replace('_', ' ').replace('anon', 'anonymous');

/** `Frame 12 (heap[0])`, where the page has a name. */
export function named(frame: FrameRecord, { machine }: Context): Phrase {
  const name = frameName(machine, frame);
  return name ? say`Frame ${frame.pfn} (${code(name)})` : say`Frame ${frame.pfn}`;
}

const scanner = ({ machine }: Context): string =>
  machine.summary().actor === 'kswapd' ? 'kswapd' : 'Reclaim';

type Verdicts = Record<Verdict, string>;

function reasons({ frame, referenced }: Extract<TraceEvent, { kind: 'scan_verdict' }>): Verdicts {
  return {
    protect:
      'holds code that ran since the last scan, so it is protected: back to the head of the active list',
    deactivate: referenced
      ? 'was accessed, but is deactivated all the same. Another use on the inactive list will save it'
      : 'is deactivated. A use before it reaches the tail of the inactive list can still save it',
    busy: 'is still needed by the disk or a waiting process, so it goes round again',
    activate:
      'was accessed while on the inactive list, so it gets a second chance: it is activated',
    no_swap: 'could only go to swap, which has no free slot, so it returns to the active list',
    mlocked: 'lies in a locked VMA, so it moves to the unevictable list',
    mapped: 'is still mapped by a PTE that reclaim cannot find, so it goes round again',
    keep: 'is dirty and was read lately, so it is not written yet, and goes round again',
    write: `cannot be freed until ${frame.swapSlot ? 'swap' : 'its file'} has it, so it goes back to the head to wait`,
    first_touch:
      'was accessed, but one touch proves nothing: it gets the referenced flag, and goes back to the head of the inactive list',
    second_touch:
      'was accessed again since it got the referenced flag, so this second touch activates it',
    shared: 'was accessed through more than one PTE, so it is activated at once',
    code: 'holds code that has run, so it is activated at once',
    token:
      'is spared, since its process holds the swap token and is in a page fault: it is activated',
    writeback:
      'is still being written, so it waits on the active list, and returns to the tail when that is done',
    dirty:
      'is dirty, and writing it is left to the flusher. It waits on the active list until then',
    rewritten:
      'was written after MADV_FREE, so its contents matter again: it returns to the anonymous lists',
    free: 'is freed',
  };
}

function whyThisList({ list, use, file, swapSlot }: FrameRecord, { settings }: Context): string {
  if (list === 'unevictable') return 'since its VMA is locked';
  if (list === 'inactive_file') return 'since many pages of files are used only once';
  if (list.startsWith('active') && (file || swapSlot))
    return 'since it came back so soon after its eviction';
  if (use === 'anon' && swapSlot) return 'as it has yet to show that it is still wanted';
  return settings.reclaim === '6.1'
    ? 'where every new page starts in Linux 6.1'
    : 'since evicting it would cost a write to swap';
}

const BALANCES: Record<ScanBalance, string> = {
  ratio: '',
  equal: '',
  no_swap: '',
  file_is_tiny: ' So few file pages are left that only swapping can help.',
  cache_trim: ' No evicted page has come back, so only the inactive file list is scanned.',
  costs: '',
};

export const RECLAIM_SENTENCES = {
  sleep: ({ ns }, { command }) =>
    command.process
      ? say`${code(command.process)} sleeps for ${duration(ns)}, which leaves the CPU to others.`
      : say`The scenario pauses for ${duration(ns)}, while kswapd and the disk carry on.`,
  readahead: ({ frame }) =>
    say`Readahead guesses that ${frame.swapSlot ? `slot ${frame.swapSlot} of swap` : filePage(frame)} will be wanted too, and fetches it into frame ${frame.pfn}.`,
  page_wait: ({ frame }, { command }) =>
    say`${code(command.process)} cannot go on until the disk has filled frame ${frame.pfn}, so it sleeps.`,
  read_done: ({ frame }, context) =>
    say`${named(frame, context)} has arrived from the disk, and whoever waited for it wakes.`,
  fault_retry: ({ task }, { page }) =>
    say`${who(task)} has slept, so the handler locks the page table and looks at the PTE for ${page} again. It has not changed.`,
  write_done: ({ frame, rotated, wanted }, context) =>
    !wanted
      ? say`${named(frame, context)} is safely on the disk. It stays in the page cache, and could now be evicted at once.`
      : rotated
        ? say`${named(frame, context)} is safely on the disk, so it jumps to the tail, where the next scan will free it.`
        : say`${named(frame, context)} is safely on the disk, but has been used or given up meanwhile, so it stays put.`,
  congestion_wait: ({ writes }, context) =>
    say`${scanner(context)} has not freed enough, and sleeps while the disk finishes ${count(writes, 'write')}.`,

  lru_add: ({ frame }, context) =>
    say`${named(frame, context)} joins the head of the ${listName(frame.list)} list, ${whyThisList(frame, context)}.`,
  page_referenced: ({ frame }, context) =>
    say`${named(frame, context)} gets the referenced flag, but does not move: one use proves nothing.`,
  page_promoted: ({ frame }, context) =>
    say`${named(frame, context)} already had the referenced flag, so this second use activates it.`,
  scan_plan({ anonPages, filePages, balance, group }, context) {
    const shares = [
      filePages && count(filePages, 'file page'),
      anonPages && count(anonPages, 'anonymous page'),
    ];
    return say`${scanner(context)} starts a pass from the tails of ${group ? say`${code(group)}'s` : 'the'} lists, and may look at up to ${shares.filter(Boolean).join(' and ')}.${BALANCES[balance]}`;
  },
  gate_closed: ({ list, active, inactive }) =>
    say`With ${number(active)} on the ${listName(list)} list and ${number(inactive)} on the inactive one, the active list is short enough, so the scan leaves it alone.`,
  scan_page: ({ frame }, context) =>
    say`${named(frame, context)} is at the tail of the ${listName(frame.list)} list, so the scan checks whether it was used.`,
  pte_aged: ({ task, young }, { page }) =>
    young
      ? say`The reverse map leads to ${who(task)}'s PTE for ${page}, whose accessed bit is set: the page was used. The scan clears the bit.`
      : say`The reverse map leads to ${who(task)}'s PTE for ${page}, whose accessed bit is clear: the page was not used since the last scan.`,
  scan_verdict: (event, context) =>
    say`${named(event.frame, context)} ${reasons(event)[event.verdict]}.`,
  mlock: ({ task, lock }, { command, page }) =>
    lock
      ? say`${who(task)} calls ${code('mlock')}, asking that ${pages(command.length)} from ${page} be brought into RAM and kept there.`
      : say`${who(task)} calls ${code('munlock')}, allowing ${pages(command.length)} from ${page} to be evicted again.`,
  page_mlocked: ({ frame, lock }, context) =>
    lock
      ? say`${named(frame, context)} moves to the unevictable list, which no scan visits.`
      : say`${named(frame, context)} is in no locked VMA any more, so it returns to the ${listName(frame.list)} list.`,

  kswapd_wake: ({ freeFrames, low }) =>
    say`With ${count(freeFrames, 'frame')} free, taking more goes below the low watermark of ${number(low)}, so the kernel wakes kswapd.`,
  kswapd_sleep: ({ freeFrames, high }) =>
    freeFrames > high
      ? say`With ${count(freeFrames, 'frame')} free, above the high watermark of ${number(high)}, kswapd goes back to sleep.`
      : say`With ${count(freeFrames, 'frame')} free, nothing left can be evicted, so kswapd gives up and sleeps.`,
  direct_reclaim: ({ freeFrames, min, wanted }, { command }) =>
    say`Taking ${number(wanted)} of ${count(freeFrames, 'free frame')} would go below the min watermark of ${number(min)}, so ${code(command.process || command.name)} must stop and reclaim for itself.`,
} satisfies Partial<Sentences>;
