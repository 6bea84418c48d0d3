// The sentences for the reverse map.

import type { SettingValue } from '../../lib/scenario/index.ts';
import { code, count, hex, letter, listOf, say, who } from '../../lib/text/index.ts';
import type { FrameRecord } from '../../wasm/index.ts';
import type { Sentences } from './context.ts';

const named = ({ id }: { id: number }): string => `anon_vma ${letter(id)}`;

function wayToMappers({ anonVma, use }: FrameRecord, design: SettingValue): string {
  if (design === 'none') return 'but nothing else, so the kernel must search every page table';
  if (design === 'pte_chain') return 'and keeps a list of them';
  if (use !== 'file' && !anonVma && design !== 'anonmm')
    return 'so the kernel asks the reverse map where they are';
  const object =
    use === 'file' ? 'its file' : anonVma ? named({ id: anonVma }) : 'a family of processes';
  return `but not which, so the kernel follows its pointer to ${object}`;
}

export const RMAP_SENTENCES = {
  anon_vma_new: ({ task, anonVma }, { area }) =>
    anonVma.parent
      ? say`${who(task)}'s ${area} also gets its own ${named(anonVma)}, because the pages that it writes from now on concern no older process.`
      : say`${area} is about to get its first frame, so the kernel makes ${named(anonVma)}, through which that frame can find the VMA again.`,
  anon_vma_borrow: ({ anonVma }, { area }) =>
    say`${area} needs an anon_vma and joins its neighbour's, ${letter(anonVma.id)}, so that the two could still merge later.`,
  anon_vma_inherit({ task, vma, parent }, { area, machine }) {
    const chain = machine.chain(vma).toReversed();
    const lists =
      chain.length > 4 ? `all ${chain.length} of them` : listOf(chain.map(letter), 'and');
    return say`${who(task)}'s ${area} will map ${who(parent)}'s pages, so it joins every anon_vma that lists ${who(parent)}'s: ${lists}.`;
  },
  anon_vma_adopt: ({ task, anonVma }, { area }) =>
    say`The owner of ${named(anonVma)} is gone, so ${who(task)}'s ${area} takes it over instead of making its chain longer.`,
  anon_vma_unlink: ({ task, anonVma }, { area }) =>
    say`${who(task)}'s ${area} is going away, so it leaves ${named(anonVma)}, which still lists ${count(anonVma.links, 'VMA')}.`,
  anon_vma_free: ({ task, id }, { area }) =>
    say`${who(task)}'s ${area} was the last VMA in ${named({ id })}, so that is freed.`,
  page_add_rmap: ({ task, frame, anonVma }) =>
    say`The kernel points frame ${frame.pfn} at ${named(anonVma)}, which lists ${who(task)}'s VMA, and raises its mapcount.`,
  page_move_rmap: ({ task, frame, anonVma, oldAnonVma }) =>
    say`Frame ${frame.pfn} is now ${who(task)}'s alone, so it moves from ${named(oldAnonVma)} to ${letter(anonVma.id)}, where no older relative is listed.`,
  rmap_no_page: (_, { page }) =>
    say`${page} has no frame of its own, so there are no PTEs to look for.`,
  rmap_start: ({ frame }, { settings }) =>
    say`Frame ${frame.pfn} knows that ${count(frame.mapcount, 'PTE maps', 'PTEs map')} it, ${wayToMappers(frame, settings.rmap)}.`,
  rmap_skip: ({ task, frame }, { area }) =>
    say`The list leads to ${who(task)}'s ${area}, which does not even cover frame ${frame.pfn}'s index, so this visit was wasted.`,
  rmap_probe({ task, frame, hit, hits, scanned }, { page, settings }) {
    const found = `PTE ${hits} of ${frame.mapcount}`;
    if (settings.rmap === 'pte_chain')
      return say`The next pointer leads straight to ${who(task)}'s PTE for ${page}: ${found}.`;
    if (settings.rmap === 'none') {
      return say`The search reads ${count(scanned, 'PTE')} of ${who(task)}'s, and ${hit ? say`finds frame ${frame.pfn} at ${page}: ${found}` : say`none points at frame ${frame.pfn}`}.`;
    }
    if (settings.rmap !== 'anonmm')
      return say`The reverse map leads to ${who(task)}'s PTE for ${page}: ${hit ? found : 'a wasted visit'}.`;
    return hit
      ? say`The ring leads to ${who(task)}, whose PTE at that same address does point at frame ${frame.pfn}: ${found}.`
      : say`The ring leads to ${who(task)}, but it does not map frame ${frame.pfn} at that address, so this visit was wasted.`;
  },
  rmap_visit: ({ task, frame, hit, hits }, { page }) =>
    hit
      ? say`The walk comes to ${who(task)}, whose PTE for ${page} does point at frame ${frame.pfn}: that is PTE ${hits} of ${frame.mapcount}.`
      : say`The walk comes to ${who(task)}, but its PTE for ${page} does not point at frame ${frame.pfn}, so this visit was wasted.`,
  rmap_done({ frame, visits, hits }, { machine }) {
    const links = machine.anonVma(frame.anonVma, 0)?.links ?? 0;
    const found = `${count(hits, 'PTE')} for frame ${frame.pfn} in ${count(visits, 'visit')}`;
    if (hits < frame.mapcount) {
      return say`The walk missed ${count(frame.mapcount - hits, 'PTE')} for frame ${frame.pfn}, because ${frame.use === 'file' ? 'no formula leads into a nonlinear VMA' : 'the frame points at the wrong anon_vma'}.`;
    }
    return visits < links
      ? say`The walk found ${found}, and has no need to try the other ${count(links - visits, 'VMA')}.`
      : say`The walk found ${found}.`;
  },

  swap_out: ({ task }) =>
    say`Reclaim cannot find the PTEs that map a page, so it scans ${who(task)}'s page tables, to unmap whatever was not accessed.`,
  pte_swept: ({ task }, { page }) =>
    say`The scan finds the accessed bit set in ${who(task)}'s PTE for ${page}, so it only clears that bit, and goes on.`,
  low_memory_full: ({ freeFrames }) =>
    say`Low memory is full, so the kernel has no room for its own structs, although ${count(freeFrames, 'frame')} of high memory are free.`,
  anonmm_set: ({ task, frame, address }) =>
    say`Frame ${frame.pfn} notes its address, ${code(hex(address))}, and points at ${who(task)}'s anonmm, its place in the family.`,
  forced_copy: ({ task, frame }) =>
    say`Frame ${frame.pfn} is shared and can note only one address, so ${who(task)}, which wants it at another, must have a copy.`,
  anon_vma_import: ({ anonVma, joined }, { area }) =>
    joined
      ? say`${area} is about to absorb its neighbour's pages, so it first joins their ${named(anonVma)}.`
      : say`${area} would have to join ${named(anonVma)} to absorb its neighbour, but there is no memory for the link, so they stay apart.`,
  remap_file_pages: ({ task, index }, { page }) =>
    say`${who(task)} calls ${code('remap_file_pages')}, asking that ${page} show page ${index} of its file from now on.`,
  file_pte_set: ({ index }, { page }) =>
    say`The VMA stays whole, so the PTE for ${page} must itself note that page ${index} belongs there.`,
  nonlinear_sweep: ({ frame }) =>
    say`Frame ${frame.pfn} is still mapped after the walk, so reclaim scans the file's nonlinear VMAs, and unmaps whatever was not accessed.`,
} satisfies Partial<Sentences>;
