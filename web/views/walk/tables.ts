// How an address becomes a frame: the page walk, and the PTE's bits.

import { hex } from '../../../lib/text/index.ts';
import { PAGE_SIZE } from '../../../wasm/index.ts';
import type { TableSource } from '../../stage/picture.ts';
import { row, type Table } from '../../ui/tables/table.ts';
import { bitAt, type Word, wordsOf } from './bits.ts';
import type { Translation, WalkCapture } from './capture.ts';
import { entryKey, entryWords } from './layout.ts';

const WALK = 'The page walk';

function resultOf({ tlb, outcome, frame, address }: Translation): string {
  const lookup = {
    unasked: 'The TLB has not been asked.',
    hit: 'The TLB hits, so no table is read.',
    miss: 'The TLB misses.',
  }[tlb];
  if (outcome === 'fault') return `${lookup} The result is a page fault.`;
  if (outcome === 'open' || !frame) return lookup;
  return `${lookup} The physical address is ${hex(BigInt(frame.pfn) * PAGE_SIZE + (address % PAGE_SIZE))}.`;
}

function walkTable(translation: Translation, { about }: TableSource<WalkCapture>): Table {
  const { address, levels } = translation;
  return {
    caption: WALK,
    heads: ['Table', 'Address bits', 'Index', 'Lies in', 'The entry holds'],
    rows: levels.map(({ title, name, shift, bits, index, table, entries }, at) => {
      const entry = entries.find((it) => it.index === index);
      return row(
        about(entryKey(at)),
        name ? `${title} (${name})` : title,
        `${shift + bits - 1} to ${shift}`,
        String(index),
        table === undefined ? 'not reached' : `frame ${table}`,
        (entry && entryWords(entry)[0]) ?? 'not read',
      );
    }),
    note: `The address is ${hex(address)}. Bits 11 to 0 are the offset, ${hex(address % PAGE_SIZE)}. ${resultOf(translation)}`,
  };
}

function bitTable({ title, field, bits }: Word, { pte }: Translation): Table {
  const known = pte && (pte.present || pte[field] === 0n);
  return {
    caption: `${title}, bit by bit`,
    heads: ['Name', 'Value', 'Bit', 'Meaning'],
    rows: (known ? bits : []).map(({ position, symbol, name, meaning }) =>
      row(
        false,
        `${name} (${symbol})`,
        String(bitAt(pte?.[field] ?? 0n, position)),
        String(position),
        meaning,
      ),
    ),
    empty: pte ? 'It is not present.' : 'The MMU has not read it.',
  };
}

export function walkTables(source: TableSource<WalkCapture>): Table[] {
  const { translation, arch } = source.snapshot;
  if (!translation)
    return [{ caption: WALK, heads: [], rows: [], empty: 'No address is being translated.' }];
  return [
    walkTable(translation, source),
    ...wordsOf(arch).map((word) => bitTable(word, translation)),
  ];
}
