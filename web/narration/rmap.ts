// The sentences for the reverse map.
import { listOf } from '../../wasm/src/problem.ts';
import { count } from '../../wasm/src/wording.ts';
import { shown } from '../engine/picture.ts';
import type { Sentences } from './context.ts';
import { letter, say, who } from './phrase.ts';

const named = ({ id }: { id: number }): string => `anon_vma ${letter(id)}`;

export const RMAP_SENTENCES = {
  anon_vma_new: ({ task, anonVma }, { area }) =>
    anonVma.parent
      ? say`${who(task)}'s ${area} also gets its own ${named(anonVma)}, because the pages that it writes from now on concern no older process.`
      : say`${area} is about to get its first frame, so the kernel makes ${named(anonVma)}, through which that frame can find the VMA again.`,
  anon_vma_borrow: ({ anonVma }, { area }) =>
    say`${area} needs an anon_vma and joins its neighbour's, ${letter(anonVma.id)}, so that the two could still merge later.`,
  anon_vma_inherit({ task, vma, parent }, { area, picture }) {
    const areas = shown(picture.processes).flatMap((process) => shown(process.areas));
    const chain = areas.find(({ id }) => id === vma.id)?.chain.toReversed() ?? [];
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
    say`The kernel points frame ${frame.pfn} at ${named(anonVma)}, which lists ${who(task)}'s VMA, and counts the mapper that it is about to get.`,
  page_move_rmap: ({ task, frame, anonVma, oldAnonVma }) =>
    say`Frame ${frame.pfn} is now ${who(task)}'s alone, so it moves from ${named(oldAnonVma)} to ${letter(anonVma.id)}, where no older relative is listed.`,
  rmap_no_page: (_, { page }) =>
    say`${page} has no frame of its own, so there are no mappers to look for.`,
  rmap_start: ({ frame }) =>
    say`Frame ${frame.pfn} knows that it has ${count(frame.mapcount, 'mapper')}, but not who, so the kernel follows its pointer to ${frame.anonVma ? named({ id: frame.anonVma }) : "its file's list of VMAs"}.`,
  rmap_visit: ({ task, frame, hit, hits }, { page }) =>
    hit
      ? say`The list leads to ${who(task)}, whose entry for ${page} does point at frame ${frame.pfn}: that is mapper ${hits} of ${frame.mapcount}.`
      : say`The list leads to ${who(task)}, but its entry for ${page} does not point at frame ${frame.pfn}, so this visit was wasted.`,
  rmap_done({ frame, visits, hits }, { picture }) {
    const links = picture.anonVmas.find(({ id }) => id === frame.anonVma)?.links ?? 0;
    const found = `${count(hits, 'mapper')} of frame ${frame.pfn} in ${count(visits, 'visit')}`;
    return visits < links
      ? say`The walk found ${found}, and has no need to try the other ${count(links - visits, 'VMA')} in the list.`
      : say`The walk found ${found}, without searching any other process's page tables.`;
  },
} satisfies Partial<Sentences>;
