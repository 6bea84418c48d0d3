// The sentences for the buddy allocator and for huge pages.

import { code, count, frameRange, number, say, who } from '../../lib/text/index.ts';
import { HUGE_FRAMES, type HugeSplit } from '../../wasm/index.ts';
import type { Sentences } from './context.ts';

const sized = (order: number): string => count(2 ** order, 'frame');
const block = (pfn: number, order: number): string => frameRange(pfn, 2 ** order);

const WHY_SPLIT: Record<HugeSplit, string> = {
  part: 'Only a part of the huge page is to change',
  write: 'The huge page is shared, and copying 2 MiB for one write would be a waste',
  reclaim: 'Memory is short, and reclaim deals in small pages',
};

export const PHYSICAL_SENTENCES = {
  block_taken: ({ pfn, order, wanted }) =>
    order === wanted
      ? say`A block of just ${sized(order)} is free, so the kernel takes it off its list: ${block(pfn, order)}.`
      : say`No block of just ${sized(wanted)} is free. So the kernel takes the smallest that is larger: the ${number(2 ** order)} at ${block(pfn, order)}.`,
  block_split: ({ pfn, order, wanted }) =>
    say`The block is cut in two. The upper half, ${block(pfn + 2 ** order, order)}, goes on the free list for its size. The lower half ${order > wanted ? 'is still too large' : 'fits'}.`,
  no_block: ({ wanted, freeFrames }) =>
    say`No free block has ${sized(wanted)} or more${freeFrames >= 2 ** wanted ? `, although ${number(freeFrames)} frames are free in all` : ''}.`,
  block_returned: ({ pfn, order }) =>
    say`The block at ${block(pfn, order)} comes back. The kernel looks at its buddy, ${block(pfn ^ (2 ** order), order)}: the other half of the block that both were cut from.`,
  block_joined: ({ pfn, order }) =>
    say`The buddy is free, so the two are joined into one block of ${sized(order)}, at ${block(pfn, order)}.`,
  block_listed: ({ pfn, order }, { machine }) =>
    order === machine.buddyinfo().length - 1
      ? say`No block may be larger than this, so it goes on the free list for ${sized(order)}.`
      : say`Its buddy, ${block(pfn ^ (2 ** order), order)}, is not ${order > 0 ? 'all ' : ''}free. So the block goes on the free list for ${sized(order)}.`,

  huge_mapped: ({ task, head, zero }, { page }) =>
    zero
      ? say`This is only a read, so ${who(task)}'s PMD entry for the 2 MiB around ${page} points at the huge zero page, which all may share.`
      : say`The kernel clears all of ${frameRange(head, HUGE_FRAMES)}, and maps them with one PMD entry. So the other 511 pages around ${page} will never fault.`,
  huge_fallback: ({ task }, { page }) =>
    say`No free block of 2 MiB can be spared, so ${page} gets an ordinary page, and ${who(task)} is not told.`,
  huge_reused: ({ task, unprotects }) =>
    unprotects
      ? say`Nobody but ${who(task)} maps the huge page, so its PMD entry simply becomes writable.`
      : say`The PMD entry allows this access, so the kernel only marks it as used.`,
  huge_copy: ({ task, parent, head }) =>
    say`${who(task)} gets a copy of one PMD entry, and so shares ${frameRange(head, HUGE_FRAMES)} with ${who(parent)}. Both entries are read-only.`,
  huge_protect: (_, { page }) =>
    say`One PMD entry holds the permissions of all 2 MiB from ${page}, so only that changes.`,
  huge_zap: ({ task }, { page }) =>
    say`The kernel empties one PMD entry, which unmaps all 2 MiB from ${who(task)}'s ${page}.`,
  pmd_move: (_, { page }) =>
    say`Both ranges start at a multiple of 2 MiB, so ${code('mremap')} moves one PMD entry to ${page}, and not 512 PTEs.`,
  pmd_split: ({ task, why }) =>
    say`${WHY_SPLIT[why]}. So ${who(task)}'s PMD entry gives way to a page table, whose 512 PTEs point at the same frames.`,
  huge_page_aged: ({ head, activated }) =>
    activated
      ? say`The huge page at ${frameRange(head, HUGE_FRAMES)} has been used since the last scan, so all of it goes back to the active list.`
      : say`The huge page at ${frameRange(head, HUGE_FRAMES)} moves to the inactive list as one.`,
  huge_page_split: ({ head, freed }) =>
    say`The huge page at ${frameRange(head, HUGE_FRAMES)} becomes 512 ordinary pages${freed > 0 ? `. That frees the ${number(freed)} that nobody maps` : ', which can be evicted one by one'}.`,
} satisfies Partial<Sentences>;
