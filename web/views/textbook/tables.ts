// The textbook's table, with a row for each reference.

import { count } from '../../../lib/text/index.ts';
import {
  comparable,
  contentsOf,
  handOf,
  isMarked,
  markOf,
  titleOf,
  victimAt,
  workingSetAt,
} from '../../../lib/trace/index.ts';
import type { Replay } from '../../../wasm/index.ts';
import type { TableSource } from '../../stage/picture.ts';
import { joined, row, type Table } from '../../ui/tables/table.ts';
import type { TextbookCapture } from './capture.ts';

function workingSetTable(replay: Replay): Table {
  return {
    caption: `Replay ${replay.serial}: ${titleOf(replay)}`,
    heads: ['Reference', 'Page', 'Result', 'The working set'],
    rows: replay.columns
      .slice(0, replay.done)
      .map(({ page, hit }, at) =>
        row(
          false,
          String(at + 1),
          String(page),
          hit ? 'hit' : 'miss',
          workingSetAt(replay, at).join(', '),
        ),
      ),
    empty:
      replay.columns.length > 0 ? 'The set is empty.' : 'This replay is too large for a table.',
  };
}

export function textbookTables({
  snapshot: { replays, event },
}: TableSource<TextbookCapture>): Table[] {
  const tables = comparable(replays).map((replay): Table => {
    const { serial, columns, done, misses } = replay;
    if (replay.policy === 'working_set') return workingSetTable(replay);
    const contents = contentsOf(replay);
    const frames = contents[0]?.map((_, slot) => `Frame ${slot + 1}`) ?? [];
    const cell = (page: number | undefined, at: number, slot: number): string => {
      const hand = handOf(replay) !== undefined && columns[at]?.hand === slot;
      return joined(
        ', ',
        String(page ?? 'empty'),
        isMarked(replay, at, slot) && markOf(replay),
        hand && 'hand',
      );
    };
    const toCome = columns.slice(done).map(({ page }) => page);
    return {
      caption: `Replay ${serial}: ${titleOf(replay)}`,
      heads: ['Reference', 'Page', 'Result', ...frames],
      rows: contents.map((pages, at) => {
        const victim = victimAt(replay, at);
        const result = columns[at]?.hit
          ? 'hit'
          : victim === undefined
            ? 'miss'
            : `miss, evicts ${victim}`;
        const current = event.kind === 'reference' && replay === replays.at(-1) && at === done - 1;
        return row(
          current,
          String(at + 1),
          String(columns[at]?.page),
          result,
          ...pages.map((page, slot) => cell(page, at, slot)),
        );
      }),
      empty: columns.length > 0 ? 'Every frame is empty.' : 'This replay is too large for a table.',
      note: joined(
        ' ',
        `${count(misses, 'miss', 'misses')} so far.`,
        toCome.length > 0 && `Still to come: ${toCome.join(', ')}.`,
      ),
    };
  });
  return tables.length > 0
    ? tables
    : [{ caption: 'Replays', heads: ['Reference'], rows: [], empty: 'There is no replay yet.' }];
}
