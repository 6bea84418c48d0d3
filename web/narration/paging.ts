// The sentences for files, the page cache, eviction and swap.

import { code, count, filePage, say, who } from '../../lib/text/index.ts';
import { frameName, pages } from '../../lib/timeline/index.ts';
import type { Sentences } from './context.ts';
import { EVICTED_BECAUSE } from './evictions.ts';

export const PAGING_SENTENCES = {
  pread: ({ task, index }, { command }) =>
    command.verb === 'replay'
      ? say`${who(task)} reads page ${index} of the replay's file, so the kernel looks in the page cache.`
      : say`${who(task)}'s ${code('pread')} needs page ${index} of ${code(command.file)}, so the kernel looks in the page cache.`,
  truncate: ({ task }, { command }) =>
    say`${who(task)} makes ${code(command.file)} ${pages(command.size)} long, so any page beyond that must leave every process that maps it.`,
  cache_hit: ({ frame }) =>
    say`The page cache already has ${filePage(frame)} in frame ${frame.pfn}, so the disk is not needed.`,
  cache_fill: ({ frame, fromDisk }) =>
    fromDisk
      ? say`The page cache lacks ${filePage(frame)}, so the kernel waits while the disk reads it into frame ${frame.pfn}.`
      : say`Nothing is stored for ${filePage(frame)}, so the kernel clears frame ${frame.pfn} and puts it in the page cache.`,
  file_page_mapped: ({ task, frame, writable }, { page }) =>
    say`The kernel points ${who(task)}'s PTE for ${page} at the page cache's own frame ${frame.pfn}, ${writable ? 'writable' : 'read-only'}, and copies nothing.`,
  cow_file_page: ({ task, frame }) =>
    say`Frame ${frame.pfn} belongs to the file, and this mapping is private, so ${who(task)} must write to a copy.`,
  shared_write: ({ frame }) =>
    say`This mapping is shared, so the write belongs in frame ${frame.pfn}; the fault only tells the kernel to save it to disk later.`,
  sigbus: ({ task }, { page }) =>
    say`${page} lies beyond the end of what it maps, so there is no page to give, and the kernel sends ${who(task)} SIGBUS.`,

  reclaim: ({ pages: wanted }) =>
    say`The kernel is told to ${wanted ? `free ${count(wanted, 'frame')}, as if memory had run short` : 'evict every page that it can'}.`,
  evict({ frame, reason }, { machine }) {
    const name = frameName(machine, frame);
    const page = name ? code(name) : `The page in frame ${frame.pfn}`;
    if (frame.mapcount === 0 && !frame.dirty)
      return say`${page} is evicted: it ${EVICTED_BECAUSE[reason]}, and ${frame.swapSlot ? `swap slot ${frame.swapSlot}` : 'its file'} has a copy.`;
    const next =
      frame.swapSlot && frame.dirty
        ? `It has no file to return to, so it gets swap slot ${frame.swapSlot}`
        : frame.mapcount > 0
          ? 'First it must be unmapped'
          : 'First the disk must have it';
    return say`${page} is chosen for eviction: it ${EVICTED_BECAUSE[reason]}. ${next}.`;
  },
  swap_full: ({ frame }) =>
    say`Frame ${frame.pfn} has no file to go back to and swap has no free slot, so it must stay.`,
  pte_evict({ task, frame, walked }, { page }) {
    const entry = say`${walked ? 'The reverse map leads to' : 'The page-table scan comes to'} ${who(task)}'s PTE for ${page}`;
    if (frame.swapSlot)
      return say`${entry}, which now names slot ${frame.swapSlot} in place of frame ${frame.pfn}.`;
    return walked
      ? say`${entry}, which is emptied, since the VMA knows where the page came from.`
      : say`${entry}, and takes frame ${frame.pfn} from it, wanted or not.`;
  },
  page_written: ({ frame, slot }) =>
    say`Frame ${frame.pfn} is dirty, so the disk starts to write its ${frame.value} to ${slot ? `swap slot ${slot}` : filePage(frame)}.`,
  swap_read: ({ frame }) =>
    say`The kernel waits while the disk reads slot ${frame.swapSlot} into frame ${frame.pfn}.`,
  swap_cache_hit: ({ frame }) =>
    say`The swap cache has the page of slot ${frame.swapSlot} in frame ${frame.pfn}, so the disk is not needed.`,
  swap_page_mapped: ({ task, frame, writable }, { page }) =>
    say`${who(task)}'s PTE for ${page} points at frame ${frame.pfn}, ${writable ? 'writable, since nobody shares the page' : frame.swapSlot ? 'read-only: swap keeps its copy of the page until a write makes that out of date' : 'read-only until its next write'}.`,
  swap_pte_copy: ({ task, slot }, { page }) =>
    say`${page} is in swap, so ${who(task)} gets a PTE that names the same slot, ${slot}, and the disk is not read.`,
  swap_pte_zap: ({ task, slot }, { page }) =>
    say`The kernel empties ${who(task)}'s PTE for ${page}, which gives up its claim on slot ${slot} of swap.`,
} satisfies Partial<Sentences>;
