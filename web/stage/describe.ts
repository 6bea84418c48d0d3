// Each box in words: its name for a screen reader, and its explanation on hover.
import type { EntryRecord, FrameRecord } from '../../wasm/generated/abi.ts';
import { ZERO_PFN } from '../../wasm/src/machine-view.ts';
import { count, number } from '../../wasm/src/wording.ts';
import { rightsInWords } from '../narration/calls.ts';
import { letter } from '../narration/phrase.ts';
import type { Node } from './scene.ts';

export function describeEntry(entry: EntryRecord | undefined): string {
  if (!entry) return 'empty';
  const target = entry.pfn === ZERO_PFN ? 'the zero page' : `frame ${entry.pfn}`;
  return `${entry.writable ? 'writable' : 'read-only'}, points at ${target}`;
}

export function describeFrame({ use, free, value, mapcount }: FrameRecord): string {
  if (free) return 'free';
  if (use === 'anon') return `holds ${value}, ${count(mapcount, 'mapper')}`;
  return {
    zero: 'the zero page',
    table: 'a page table',
    slab: 'small kernel objects, such as VMAs',
  }[use];
}

export function describeNode(node: Node): string | undefined {
  switch (node.kind) {
    case 'process':
      return `Process ${node.process.name}`;
    case 'vma':
      return `VMA ${node.vma.name}: its process may ${rightsInWords(node.vma.flags)} it`;
    case 'page':
      return `${node.page.process.name}'s entry for ${node.page.name}: ${describeEntry(node.page.entry)}`;
    case 'frame':
      return `Frame ${node.frame.pfn}: ${describeFrame(node.frame)}`;
    case 'anon_vma':
      return `anon_vma ${letter(node.anonVma.id)}: lists ${count(node.anonVma.links, 'VMA')}`;
    case 'link':
      return `Link to ${node.link.process}'s ${node.link.name}, ${node.own ? 'whose new pages go in this anon_vma' : 'which joined at a fork'}`;
    case 'tlb':
      return `TLB: ${node.entry.name} is in frame ${node.entry.pfn}`;
    case 'more':
      return node.pin && `Show the next of ${number(node.hidden)} more ${node.noun}`;
    default:
      return undefined;
  }
}
