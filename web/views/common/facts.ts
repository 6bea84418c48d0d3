// What the inspector says of the objects that several pictures draw.

import { count, hex, letter } from '../../../lib/text/index.ts';
import {
  type EntryRecord,
  type FrameRecord,
  PAGE_SIZE,
  type TableStepRecord,
  VM_FLAG,
} from '../../../wasm/index.ts';
import { rightsInWords } from '../../narration/calls.ts';
import { listName } from '../../narration/reclaim.ts';
import type { Facts } from '../../stage/scene.ts';
import {
  frameOf,
  isOmitted,
  type PlacedPage,
  type ShownProcess,
  type ShownVma,
} from './processes.ts';
import { describeEntry, describeFrame } from './words.ts';

type Fact = readonly [name: string, value: string];

function entryFacts({ pte, present, young, dirty }: EntryRecord): Fact[] {
  if (!present) return [['As stored', hex(pte)]];
  return [
    ['Accessed', young ? 'yes' : 'not since a fork or a scan cleared the bit'],
    ['Dirty', dirty ? 'yes: the page has been written' : 'no'],
    ['As stored', hex(pte)],
  ];
}

export function pageFacts(
  { process, name, address, entry, vma }: PlacedPage,
  walk: readonly TableStepRecord[] = [],
): Facts {
  const tables = walk.map(({ table, index }) => `frame ${table} slot ${index}`).join(' → ');
  return {
    title: `${process.name}'s page ${name}`,
    range: rangeOf(vma),
    rows: [
      ['Address', hex(address)],
      ['PTE', describeEntry(entry, vma)],
      ...(entry ? entryFacts(entry) : []),
      walk.length > 0 && ['Page tables', tables],
    ],
  };
}

export function frameFacts(frame: FrameRecord, pages: readonly PlacedPage[]): Facts {
  const mappers = pages.filter((page) => frameOf(page) === frame.pfn);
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

export function vmaFacts(vma: ShownVma): Facts {
  const { name, start, end, flags, anonVma, chain, file, pgoff } = vma;
  return {
    range: rangeOf(vma),
    title: `VMA ${name}`,
    rows: [
      ['Addresses', `${hex(start)} up to ${hex(end)}`],
      ['Size', count((end - start) / PAGE_SIZE, 'page')],
      ['Permissions', `its process may ${rightsInWords(flags)} it`],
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

export function processFacts({ name, uid, vmas, rss, tables, pgd, faults }: ShownProcess): Facts {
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

function rangeOf({ pid, start, end, pages }: ShownVma): Facts['range'] {
  return pages.some(isOmitted)
    ? { pid, start, pages: Number((end - start) / PAGE_SIZE) }
    : undefined;
}
