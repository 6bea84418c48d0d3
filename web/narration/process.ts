// The sentences for what a real program adds: a stack, fault-around and MADV_FREE.

import { bytes, code, count, hex, say, who } from '../../lib/text/index.ts';
import { pages } from '../../lib/timeline/index.ts';
import type { Sentences } from './context.ts';

export const PROCESS_SENTENCES = {
  stack_grown: ({ vma, pages: added }) =>
    say`No VMA has this address, but the one above it is a stack. So the kernel moves that one's start down by ${count(added, 'page')}, which makes it ${pages(vma.end - vma.start)}.`,
  stack_stopped: ({ atLimit }, { settings }) =>
    atLimit
      ? say`To reach this address, the stack would have to pass its limit of ${bytes(Number(settings.stack_limit))}. So it does not grow.`
      : say`To reach this address, the stack would come within ${bytes(Number(settings.stack_guard_gap))} of the VMA below. That guard gap must stay free, so it does not grow.`,
  area_guarded: ({ start }) =>
    say`The place at ${code(hex(start))} lies in the guard gap below a stack, so the search goes on beyond that.`,
  page_lazyfree: ({ frame }, { page }) =>
    frame.compound
      ? say`One PMD entry is marked clean, so reclaim may take all 2 MiB from ${page} without a write, unless any of it is written first.`
      : frame.lazyfree
        ? say`The PTE for ${page} is marked clean, and frame ${frame.pfn} joins the inactive file list, from where reclaim may take it without a write.`
        : say`The PTE for ${page} is marked clean, but frame ${frame.pfn} is busy, and stays on its list.`,
  pte_discard: ({ task, frame }, { page }) =>
    say`${who(task)} has not written ${page} since MADV_FREE, so its PTE is just emptied: nothing of frame ${frame.pfn} goes to swap.`,
  neighbour_mapped: ({ frame }, { page }) =>
    say`${page} lies near the fault and is cached already, in frame ${frame.pfn}. So the kernel maps it too, to spare it a fault of its own.`,
} satisfies Partial<Sentences>;
