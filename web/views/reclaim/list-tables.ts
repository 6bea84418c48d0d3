// The LRU lists, and the page that a scan is judging.

import { count, number } from '../../../lib/text/index.ts';
import { listName } from '../../narration/reclaim.ts';
import type { TableSource } from '../../stage/picture.ts';
import { joined, row, type Table } from '../../ui/tables/table.ts';
import type { Belt, ReclaimCapture, Scan, Tile } from './capture.ts';
import { mapperCells, verdictOf } from './lists.ts';
import { TILE_STATES, tileKey, tileName, tileState } from './words.ts';

function stateOf(tile: Tile): string {
  const state = tileState(tile);
  return joined('; ', joined(': ', state, TILE_STATES[state]), tile.executable && 'program code');
}

function beltTable(
  { list, size, head, tail }: Belt,
  { about }: TableSource<ReclaimCapture>,
): Table {
  const placeOf = (place: number): string =>
    joined(', ', number(place), place === 1 && 'head', place === size && 'tail');
  const rowsOf = (tiles: readonly Tile[], first: number): Table['rows'] =>
    tiles.map((it, index) =>
      row(
        about(tileKey(it)),
        tileName(it) || 'unnamed',
        placeOf(first + index),
        String(it.pfn),
        stateOf(it),
      ),
    );
  const hidden = size - head.length - tail.length;
  return {
    caption: `The ${listName(list)} list`,
    heads: ['Page', 'Place', 'Frame', 'State'],
    rows: [...rowsOf(head, 1), ...rowsOf(tail, size - tail.length + 1)],
    empty: 'It is empty.',
    note: hidden > 0 ? `This leaves out ${count(hidden, 'page')} in the middle.` : undefined,
  };
}

function scanTable(
  scan: Scan | undefined,
  { snapshot, about }: TableSource<ReclaimCapture>,
): Table {
  const table = { caption: 'The scan', heads: ['What', 'Now'], empty: 'No page is being judged.' };
  if (!scan) return { ...table, rows: [] };
  const [reason, deed = '?'] = verdictOf(snapshot.event).lines;
  const entries = scan.mappers.length > 0 ? mapperCells(scan, snapshot) : [];
  return {
    ...table,
    rows: [
      row(false, 'Page', `${tileName(scan.tile) || 'unnamed'}, in frame ${scan.tile.pfn}`),
      ...entries.map(([key, { lines }]) => row(about(key), `${lines[0]}'s entry`, lines[1] ?? '')),
      ...(entries.length > 0 ? [] : [row(false, 'Entries', 'none maps it')]),
      row(
        about('scan:verdict'),
        'Verdict',
        deed === '?' ? 'none yet' : joined(', so ', reason !== 'verdict' && reason, deed),
      ),
    ],
  };
}

export function listTables(subject: TableSource<ReclaimCapture>): Table[] {
  const { belts, scan } = subject.snapshot;
  return [
    {
      caption: 'The LRU lists',
      heads: ['List', 'Pages', 'From its tail, a page is'],
      rows: belts.map(({ list, size }) =>
        row(
          subject.about(`belt:${list}`),
          listName(list),
          number(size),
          list === 'unevictable'
            ? 'never taken'
            : list.startsWith('active')
              ? 'demoted'
              : 'evicted',
        ),
      ),
      empty: 'None is in use.',
      note: 'Pages join a list at its head, and scans take them from its tail.',
    },
    ...belts.map((belt) => beltTable(belt, subject)),
    scanTable(scan, subject),
  ];
}
