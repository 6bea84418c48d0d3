// What the picture of the reverse map says: each design's parts, under their own names.
import { count, hex, letter } from '../../../lib/text/index.ts';
import { PAGE_SIZE } from '../../../wasm/index.ts';
import type { Candidate, ShownRmap } from './capture.ts';

export const lastPage = ({ start, end, pgoff }: Candidate): bigint =>
  pgoff + (end - start) / PAGE_SIZE - 1n;

export const placeKey = ({
  pid,
  vma,
  address,
}: Pick<Candidate, 'pid' | 'vma' | 'address'>): string => `place:${pid}:${vma || address}`;

/** The place that the walk is at. */
export const presentOf = ({ near, walk }: ShownRmap): Candidate | undefined =>
  walk?.done ? undefined : near.find(({ turn }) => turn === walk?.visits);

export type Finding = 'hit' | 'miss' | 'untried';

export function findingAt({ turn, hit }: Candidate, { walk }: ShownRmap): Finding {
  if (turn > (walk?.visits ?? 0)) return 'untried';
  return hit ? 'hit' : 'miss';
}

/** What a walk goes through, one at a time. */
export function unitOf({ shape }: ShownRmap): [one: string, many: string] {
  if (shape === 'none' || shape === 'family') return ['process', 'processes'];
  return shape === 'direct' || shape === 'blocks'
    ? ['PTE', 'PTEs']
    : shape === 'other'
      ? ['place', 'places']
      : ['VMA', 'VMAs'];
}

/** The object that the frame points at. */
export function holderOf(rmap: ShownRmap): { title: string; detail: string } {
  const { shape, frame, candidates, owner, gone, slots, nodes } = rmap;
  const many = count(candidates, ...unitOf(rmap));
  if (shape === 'none') return { title: 'no pointer', detail: 'only a count' };
  if (shape === 'direct') return { title: 'a direct pointer', detail: 'to its one PTE' };
  if (shape === 'blocks')
    return {
      title: 'pte_chain',
      detail: `${count(Math.ceil(candidates / slots), 'block')}, ${many}`,
    };
  if (shape === 'family')
    return { title: gone ? 'an anonmm' : `${owner}'s anonmm`, detail: `a ring of ${many}` };
  if (shape === 'other') return { title: 'reverse map', detail: many };
  if (frame.use !== 'file')
    return {
      title: `anon_vma ${letter(frame.anonVma)}`,
      detail: gone ? 'has been freed!' : `lists ${many}`,
    };
  const title = frame.file ? `file “${frame.file}”` : 'shared memory';
  return {
    title,
    detail: shape === 'file_lists' ? `lists ${many}` : `a tree of ${count(nodes, 'node')}`,
  };
}

/** What the frame's struct page keeps, besides its count of mappers. */
export function keptIn({ shape, frame }: ShownRmap): string {
  if (shape === 'none') return 'keeps only that count';
  if (shape === 'direct' || shape === 'blocks') return 'keeps a list of its PTEs';
  if (shape === 'family') return `keeps address ${hex(frame.index * PAGE_SIZE)}`;
  if (shape === 'other') return 'leads to its PTEs';
  return `keeps index ${frame.use === 'file' ? frame.index : hex(frame.index)}`;
}

/** How the walk gets an address at its present place. */
export function workingOf(candidate: Candidate, { shape, frame }: ShownRmap): string {
  const { vma, nowhere, start, pgoff, address, scanned } = candidate;
  if (shape === 'none') return `reads ${count(scanned, 'PTE')}, one by one`;
  if (shape === 'family') return `tries the same address, ${hex(address)}`;
  if (!vma) return `points straight at the PTE for ${hex(address)}`;
  if (nowhere)
    return `index ${frame.index} is outside its pages, ${pgoff} to ${lastPage(candidate)}`;
  return `${hex(start)} + ${count(frame.index - pgoff, 'page')} = ${hex(address)}`;
}
