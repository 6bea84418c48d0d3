// The LRU lists, and the page that a scan is judging.
import { count, number } from '../../lib/text/index.ts';
import type { Belt, Scan, Tile } from '../engine/picture.ts';
import { listName } from '../narration/reclaim.ts';
import { TILE_STATES, tileName, tileState } from '../stage/describe.ts';
import { keys } from '../stage/scene.ts';
import { joined, row, type Subject, type Table } from '../tables/table.ts';
import { mapperCells, verdictOf } from './lists.ts';

function stateOf(tile: Tile): string {
  const state = tileState(tile);
  return joined('; ', joined(': ', state, TILE_STATES[state]), tile.executable && 'program code');
}

function beltTable({ list, size, head, tail }: Belt, { about }: Subject): Table {
  const placeOf = (place: number): string =>
    joined(', ', number(place), place === 1 && 'head', place === size && 'tail');
  const rowsOf = (tiles: readonly Tile[], first: number): Table['rows'] =>
    tiles.map((it, index) =>
      row(
        about(keys.tile(it)),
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

function scanTable(scan: Scan | undefined, { picture, about }: Subject): Table {
  const table = { caption: 'The scan', heads: ['What', 'Now'], empty: 'No page is being judged.' };
  if (!scan) return { ...table, rows: [] };
  const [reason, deed = '?'] = verdictOf(picture.event).lines;
  const entries = scan.mappers.length > 0 ? mapperCells(scan, picture) : [];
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

export default function listTables(subject: Subject): Table[] {
  const { belts, scan } = subject.picture;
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
