// How an address becomes a frame: the page walk, and the PTE's bits.

import { hex } from '../../../lib/text/index.ts';
import { indexIn, tableName } from '../../../lib/timeline/index.ts';
import { PAGE_SIZE } from '../../../wasm/index.ts';
import type { TableSource } from '../../stage/picture.ts';
import { row, type Table } from '../../ui/tables/table.ts';
import { offsetOf } from './addresses.ts';
import { bitAt, type Word, wordsOf } from './bits.ts';
import type { Given, Translation, WalkCapture } from './capture.ts';
import { isPlaced, runOf, tablesOf } from './given.ts';
import { entryKey, entryWords } from './layout.ts';
import { COLUMNS, cellsOf, segmentKey } from './segments.ts';

const WALK = 'The page walk';

function resultOf(translation: Translation): string {
  const { tlb, outcome, frame, head, address } = translation;
  const offset = offsetOf(translation);
  const lookup = {
    unasked: 'The TLB has not been asked.',
    hit: 'The TLB hits, so no table is read.',
    miss: 'The TLB misses.',
  }[tlb];
  if (outcome === 'fault') return `${lookup} The result is a page fault.`;
  if (outcome === 'open' || !frame) return lookup;
  return `${lookup} The physical address is ${hex((head ? head * Number(PAGE_SIZE) : frame.pfn * 2 ** offset.bits) + indexIn(offset, address))}.`;
}

function walkTable(translation: Translation, { about }: TableSource<WalkCapture>): Table {
  const { address, levels } = translation;
  const offset = offsetOf(translation);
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
    note: `The address is ${hex(address)}. Bits ${offset.bits - 1} to 0 are the offset, ${hex(indexIn(offset, address))}. ${resultOf(translation)}`,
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

function givenTables(given: Given, { snapshot, about }: TableSource<WalkCapture>): Table[] {
  const { access, segments, table_levels, bare } = given;
  const result =
    access?.physical === undefined ? '' : ` The physical address is ${hex(access.physical)}.`;
  const note = access && `The address is ${hex(access.address)}.${result}`;
  if (snapshot.arch === 'segments') {
    const rows = segments.map((it) =>
      row(about(segmentKey(it.number)), ...(cellsOf(it) as [string])),
    );
    return [{ caption: 'Segments', heads: COLUMNS, rows, empty: 'There is no segment yet.', note }];
  }
  const tables = tablesOf(given).map(
    ({ level, pfn, rows }): Table => ({
      caption: `The ${tableName(level, table_levels, bare)}${isPlaced(given, pfn) ? ` in frame ${pfn}` : ''}`,
      heads: ['Index', 'Frame', 'State'],
      rows: rows.map((it) =>
        row(
          false,
          runOf(it.index, it.count),
          runOf(it.pfn, it.count),
          !it.valid ? 'not valid' : it.readOnly ? 'read-only' : 'valid',
        ),
      ),
      empty: 'It has no valid entry.',
      note: level === 0 ? note : undefined,
    }),
  );
  return tables.length > 0
    ? tables
    : [{ caption: WALK, heads: [], rows: [], empty: 'There is no process yet.' }];
}

function translationTables(source: TableSource<WalkCapture>): Table[] {
  const { translation, given } = source.snapshot;
  if (given && !translation) return givenTables(given, source);
  if (!translation)
    return [{ caption: WALK, heads: [], rows: [], empty: 'No address is being translated.' }];
  return [
    walkTable(translation, source),
    ...wordsOf(source.snapshot).map((word) => bitTable(word, translation)),
  ];
}

export function walkTables(source: TableSource<WalkCapture>): Table[] {
  const { contents, views } = source.snapshot;
  const walked = views.includes('walk') ? translationTables(source) : [];
  const listed = contents ? givenTables({ ...contents, access: undefined }, source) : [];
  return [
    ...walked,
    ...listed.filter(({ caption }) => !walked.some((it) => it.caption === caption)),
  ];
}
