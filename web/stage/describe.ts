// Each box in words: its name for a screen reader, and its explanation on hover.

import { formatRights } from '../../lib/scenario/index.ts';
import { count, filePage, letter, number } from '../../lib/text/index.ts';
import {
  type EntryRecord,
  type FrameRecord,
  VM_FLAG,
  type VmaRecord,
  ZERO_PFN,
} from '../../wasm/index.ts';
import type { AreaNode, Tile } from '../engine/picture.ts';
import { rightsInWords } from '../narration/calls.ts';
import { pages } from '../narration/context.ts';
import { listName } from '../narration/reclaim.ts';
import type { Node, NodeOf } from './scene.ts';

/** What an entry lets its process do. One in a PROT_NONE area keeps its frame, but allows nothing. */
export function rightOf(
  entry: EntryRecord,
  { flags }: VmaRecord,
): 'writable' | 'read-only' | 'no access' {
  if (entry.writable) return 'writable';
  return flags & (VM_FLAG.read | VM_FLAG.write | VM_FLAG.exec) ? 'read-only' : 'no access';
}

export const vmaRights = ({ flags }: VmaRecord): string =>
  `${formatRights(flags)}${flags & VM_FLAG.nozero ? ' nozero' : ''}`;

export function describeEntry(entry: EntryRecord | undefined, vma: VmaRecord): string {
  if (!entry) return 'empty';
  if (entry.remapped)
    return `not present, but notes that page ${entry.filePage} of the file belongs here`;
  if (!entry.present) return `swapped out, to slot ${entry.swapSlot}`;
  const target = entry.pfn === ZERO_PFN ? 'the zero page' : `frame ${entry.pfn}`;
  return `${rightOf(entry, vma)}, points at ${target}`;
}

export function describeFrame(frame: FrameRecord): string {
  const contents = `holds ${frame.value}, ${count(frame.mapcount, 'mapper')}`;
  const uses = {
    anon: contents,
    file: `${filePage(frame)} in the page cache, ${contents}`,
    zero: 'the zero page',
    table: 'a page table',
    slab: 'small kernel objects, such as VMAs',
  };
  return frame.free ? 'free' : uses[frame.use];
}

function describeMarks({ frame, marks }: NodeOf<'frame'>): string {
  if (!marks) return '';
  const tag = frame.tagged ? `tagged uid ${frame.owner}` : 'with no tag';
  const stale = frame.free ? `, still holding ${frame.value}, ${tag}` : '';
  return marks.secretOf === undefined
    ? stale
    : `${stale}; that is a secret of uid ${marks.secretOf}`;
}

/** The one thing about a page that matters most to a scan. */
export function tileState({
  free,
  locked,
  writeback,
  young,
  referenced,
  mapcount,
  written,
}: Tile): string {
  if (free) return 'free';
  if (locked || writeback) return locked ? 'reading' : 'writing';
  if (young || referenced) return young ? 'young' : 'seen once';
  if (mapcount > 0) return 'old';
  return written ? 'dirty' : 'no mark';
}

export const TILE_STATES: Record<string, string> = {
  young: 'used since a scan last looked',
  old: 'not used since a scan last looked',
  'seen once': 'marked as used once',
  reading: 'being read from the disk',
  writing: 'being written to the disk',
  dirty: 'unmapped, but not yet on the disk',
  'no mark': 'not read since it last changed lists',
};

/** The picture shows whose it is only by colour. */
export const tileName = ({ process, name }: Tile): string =>
  process && name ? `${process}'s ${name}` : name;

function describeTile(tile: Tile): string {
  if (tile.list === 'none') return `Frame ${tile.pfn}: on no list any more`;
  return `${tileName(tile)} in frame ${tile.pfn}, on the ${listName(tile.list)} list: ${TILE_STATES[tileState(tile)]}`;
}

export function describeNode(node: Node): string | undefined {
  switch (node.kind) {
    case 'process':
      return `Process ${node.process.name}`;
    case 'vma':
      return `VMA ${node.vma.name}: its process may ${rightsInWords(node.vma.flags)} it`;
    case 'page':
      return `${node.page.process.name}'s entry for ${node.page.name}: ${describeEntry(node.page.entry, node.page.vma)}`;
    case 'frame':
      return `Frame ${node.frame.pfn}: ${describeFrame(node.frame)}${describeMarks(node)}`;
    case 'tile':
      return describeTile(node.tile);
    case 'anon_vma':
      return `anon_vma ${letter(node.anonVma.id)}: lists ${count(node.anonVma.links, 'VMA')}`;
    case 'link':
      return `Link to ${node.link.process}'s ${node.link.name}, ${node.own ? 'whose new pages go in this anon_vma' : 'which joined at a fork'}`;
    case 'tlb':
      return `TLB: ${node.entry.name} is in frame ${node.entry.pfn}${node.entry.asid ? `, for ASID ${node.entry.asid}` : ''}`;
    case 'more':
      return node.pin && `Show the next of ${number(node.hidden)} more ${node.noun}`;
    default:
      return undefined;
  }
}

function describeBranch({ name, gap, largest, red, folded }: AreaNode): string {
  if (folded)
    return `A subtree of ${count(folded, 'VMA')}, whose largest gap is ${pages(largest)}.`;
  return `The ${red ? 'red' : 'black'} node of ${name}. The gap just below it is ${pages(gap)}, and the largest in its subtree is ${pages(largest)}.`;
}

export function tipOf(node: Node): string | undefined {
  if ('tip' in node) return node.tip;
  if (node.kind === 'cell') return node.cell.tip;
  if (node.kind === 'branch') return describeBranch(node.area);
  return node.kind === 'process' ? undefined : describeNode(node);
}

/** For a box that can be read but not selected. */
export function spokenText(node: Node): string | undefined {
  if (node.kind === 'cell') return `${node.cell.lines.join(' ')}. ${node.cell.tip}`;
  return node.kind === 'branch' || node.kind === 'span' ? tipOf(node) : undefined;
}
