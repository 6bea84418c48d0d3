// What the inspector says about each kind of object.

import { count, hex, letter } from '../../lib/text/index.ts';
import { type EntryRecord, type FrameRecord, PAGE_SIZE, VM_FLAG } from '../../wasm/index.ts';
import {
  type AnonVmaPicture,
  frameOf,
  type Picture,
  type PlacedPage,
  type ProcessPicture,
  pagesOf,
  type VmaPicture,
} from '../engine/picture.ts';
import { rightsInWords } from '../narration/calls.ts';
import { listName } from '../narration/reclaim.ts';
import { describeEntry, describeFrame } from '../stage/describe.ts';
import type { Node } from '../stage/scene.ts';

type Fact = readonly [name: string, value: string];

export interface Facts {
  readonly title: string;
  readonly rows: readonly (Fact | false | undefined)[];
}

function entryFacts({ pte, present, young, dirty }: EntryRecord): Fact[] {
  if (!present) return [['As stored', hex(pte)]];
  return [
    ['Accessed', young ? 'yes' : 'not since a fork or a scan cleared the bit'],
    ['Dirty', dirty ? 'yes: the page has been written' : 'no'],
    ['As stored', hex(pte)],
  ];
}

function pageFacts({ process, name, address, entry, vma }: PlacedPage, { walk }: Picture): Facts {
  const tables = walk.map(({ table, index }) => `frame ${table} slot ${index}`).join(' → ');
  return {
    title: `${process.name}'s page ${name}`,
    rows: [
      ['Address', hex(address)],
      ['Entry', describeEntry(entry, vma)],
      ...(entry ? entryFacts(entry) : []),
      ['Page tables', tables],
    ],
  };
}

function frameFacts(frame: FrameRecord, picture: Picture): Facts {
  const mappers = pagesOf(picture).filter((page) => frameOf(page) === frame.pfn);
  const names = mappers.map(({ process, name }) => `${process.name}'s ${name}`);
  if (frame.mapcount > names.length) names.push(`${frame.mapcount - names.length} not drawn`);
  return {
    title: `Frame ${frame.pfn}`,
    rows: [
      ['Use', describeFrame(frame)],
      ['Place in RAM', hex(BigInt(frame.pfn) * PAGE_SIZE)],
      names.length > 0 && ['Mapped by', names.join(', ')],
      frame.anonVma > 0 && ['anon_vma', `${letter(frame.anonVma)}, with index ${hex(frame.index)}`],
      frame.free &&
        frame.use !== 'table' &&
        frame.use !== 'slab' && ['Still holds', String(frame.value)],
      frame.list !== 'none' && ['LRU list', listName(frame.list)],
      frame.swapSlot > 0 && ['Swap cache', `it is also in slot ${frame.swapSlot}`],
      frame.anonVma > 0 &&
        frame.mapcount > 0 && [
          'Exclusive',
          frame.exclusive
            ? 'yes: not shared since its last write'
            : 'no: it may be shared, so a write must check',
        ],
    ],
  };
}

function vmaFacts({ name, start, end, flags, anonVma, chain, file, pgoff }: VmaPicture): Facts {
  return {
    title: `VMA ${name}`,
    rows: [
      ['Addresses', `${hex(start)} up to ${hex(end)}`],
      ['Size', count((end - start) / PAGE_SIZE, 'page')],
      ['Rights', `its process may ${rightsInWords(flags)} it`],
      [
        'Maps',
        `${file ? `${file} from page ${pgoff}` : 'anonymous memory'}, ${flags & VM_FLAG.shared ? 'shared' : 'private'}${flags & VM_FLAG.locked ? ', locked in RAM' : ''}`,
      ],
      (flags & VM_FLAG.nozero) > 0 && [
        'nozero',
        'its frames may come uncleared; Linux never took this flag',
      ],
      !(flags & VM_FLAG.shared) && [
        'anon_vma',
        anonVma ? `${letter(anonVma)}, for its new pages` : 'none until its first write',
      ],
      chain.length > 0 && ['Listed in', chain.map(letter).join(', ')],
    ],
  };
}

function processFacts({ name, uid, vmas, rss, tables, pgd, faults }: ProcessPicture): Facts {
  return {
    title: `Process ${name}`,
    rows: [
      ['User', `uid ${uid}`],
      ['VMAs', String(vmas)],
      ['Maps', count(rss, 'frame')],
      ['Page tables', `${tables}, the top one in frame ${pgd}`],
      ['Page faults', String(faults)],
    ],
  };
}

function anonVmaFacts({ id, parent, links, activeVmas }: AnonVmaPicture): Facts {
  return {
    title: `anon_vma ${letter(id)}`,
    rows: [
      ['Lists', count(links, 'VMA')],
      [
        'Owned by',
        activeVmas > 0
          ? `${count(activeVmas, 'VMA')}, whose new pages point here`
          : 'no VMA any more',
      ],
      ['Parent', parent ? letter(parent) : 'none: it is the root of its family'],
    ],
  };
}

export function factsOf(node: Node, picture: Picture): Facts | undefined {
  switch (node.kind) {
    case 'page':
      return pageFacts(node.page, picture);
    case 'frame':
      return frameFacts(node.frame, picture);
    case 'tile':
      return frameFacts(node.tile, picture);
    case 'vma':
      return vmaFacts(node.vma);
    case 'process':
      return processFacts(node.process);
    case 'anon_vma':
      return anonVmaFacts(node.anonVma);
    case 'link':
      return {
        title: 'A link (struct anon_vma_chain)',
        rows: [
          ['VMA', `${node.link.process}'s ${node.link.name}`],
          [
            'Why',
            node.own
              ? 'its new pages point at this anon_vma'
              : "it inherited this anon_vma's pages at a fork",
          ],
        ],
      };
    case 'tlb':
      return {
        title: `The TLB's translation of ${node.entry.name}`,
        rows: [
          ['Leads to', `frame ${node.entry.pfn}`],
          [
            'A write',
            node.entry.writable ? 'can go ahead at once' : 'must ask the page tables first',
          ],
        ],
      };
    default:
      return undefined;
  }
}
