// A process's tables as a textbook prints them: every entry that is not empty, a column for each level.

import { groups, max, range, sum } from 'd3-array';
import { count, hex, number } from '../../../lib/text/index.ts';
import { tableName } from '../../../lib/timeline/index.ts';
import type { GivenRecord, Mmu } from '../../../wasm/index.ts';
import { Drawing, described, rightOf } from '../../stage/drawing.tsx';
import type { Metrics } from '../../stage/metrics.ts';
import type { Point, Scene } from '../../stage/scene.ts';
import type { Given } from './capture.ts';
import { LEVEL_HUES, MARGIN } from './places.ts';
import { drawWholeAddress } from './ruler.ts';

const [ROW, HEAD, BETWEEN, WIDEST] = [19, 36, 26, 168];
/** A linear table goes on in the next column. */
const [MOST_ROWS, MOST_TABLES, LONGEST_SPELT] = [8, 5, 4];

export interface Row extends GivenRecord {
  readonly key: string;
}

export interface GivenTable {
  readonly level: number;
  readonly pfn: number;
  readonly rows: readonly Row[];
}

const spelt = (run: GivenRecord): GivenRecord[] =>
  run.count > LONGEST_SPELT
    ? [run]
    : range(run.count).map((by) => ({
        ...run,
        index: run.index + by,
        pfn: run.pfn + by,
        count: 1,
      }));

/** A teaching machine's top table is in no frame of its own, unless the scenario has placed it. */
export const isPlaced = (given: Given | undefined, pfn: number | undefined): boolean =>
  pfn !== undefined && (!given?.bare || pfn < given.frames);

export const rowKey = (table: number, index: number): string => `given:${table}:${index}`;

export function tablesOf({ task, entries, table_levels }: Given): GivenTable[] {
  const rows = new Map(groups(entries, ({ table }) => table));
  const lower = entries.filter(({ level, huge }) => level < table_levels - 1 && !huge);
  return [...(task ? [{ level: -1, pfn: task.pgd }] : []), ...lower].map(({ level, pfn }) => ({
    level: level + 1,
    pfn,
    rows: (rows.get(pfn) ?? []).flatMap(spelt).map((it) => ({ ...it, key: rowKey(pfn, it.index) })),
  }));
}

export const runOf = (
  first: number,
  length: number,
  spell: (value: number) => string = String,
): string => (length > 1 ? `${spell(first)}–${spell(first + length - 1)}` : spell(first));

class GivenLayout {
  readonly drawing = new Drawing();
  readonly #given: Given;
  readonly #width: number;

  constructor(given: Given, width: number) {
    this.#given = given;
    this.#width = width;
  }

  #row(row: Row, { x, y }: Point): void {
    const { table_levels, tlb_ways } = this.#given;
    const { key, index, pfn, count: length, valid, readOnly, level } = row;
    // Beside a TLB, whose tags are in hexadecimal, a page's number is given both ways.
    const page = tlb_ways > 0 && table_levels === 1 && length === 1 && index > 9;
    const frames = valid || this.#given.bare ? runOf(pfn, length) : '–';
    const note = row.huge
      ? ', a huge page'
      : !valid
        ? ', not valid'
        : readOnly
          ? ', read-only'
          : '';
    const roomy = this.#width >= 150 && !note && length === 1;
    this.drawing.box(
      key,
      { x, y, width: this.#width, height: ROW },
      {
        radius: 0,
        look: valid ? `${LEVEL_HUES[table_levels - 1 - level]} thin pale` : 'muted thin',
        lines: [
          {
            says: page && roomy ? `${index} = ${hex(index)}` : runOf(index, length),
            size: 11,
            look: 'mono',
            anchor: 'start',
            y: ROW / 2,
          },
          {
            says:
              this.#width < 110
                ? frames + (valid ? '' : ' ✗')
                : note
                  ? frames + note
                  : length > 1
                    ? frames
                    : `frame ${frames}`,
            size: 11,
            look: valid ? 'strong' : 'faint',
            anchor: 'end',
            y: ROW / 2,
          },
        ],
        ...described(
          `${length > 1 ? 'Entries' : 'Entry'} ${runOf(index, length)}: frame ${frames}${note}.`,
        ),
      },
    );
  }

  /** Returns its height. Its rows go on in further `columns`. */
  table({ level, pfn, rows }: GivenTable, { x, y }: Point, columns: number): number {
    const { drawing } = this;
    const { table_levels, bare } = this.#given;
    const name = tableName(level, table_levels, bare).replace(/^./, (it) => it.toUpperCase());
    const room = this.#width * columns;
    drawing.text(
      `given:${pfn}`,
      isPlaced(this.#given, pfn)
        ? [`${name}, in frame ${pfn}`, `In frame ${pfn}`, `#${pfn}`]
        : [name, 'Top'],
      x,
      y + 9,
      { size: 12, look: 'strong', room },
    );
    const shown = rows.slice(0, MOST_ROWS * columns);
    const each = Math.max(1, Math.ceil(shown.length / columns));
    const placeOf = (at: number): Point => ({
      x: x + Math.floor(at / each) * (this.#width + 10),
      y: y + HEAD + (at % each) * ROW,
    });
    for (const at of range(0, Math.max(1, shown.length), each)) {
      const style = { size: 10, look: 'faint' };
      const left = placeOf(at).x;
      drawing.text(
        `given:${pfn}:index:${at}`,
        table_levels === 1 ? 'page' : 'index',
        left + 5,
        y + HEAD - 8,
        style,
      );
      drawing.text(`given:${pfn}:frame:${at}`, 'frame', left + this.#width - 5, y + HEAD - 8, {
        ...style,
        anchor: 'end',
      });
    }
    for (const [at, row] of shown.entries()) this.#row(row, placeOf(at));
    if (shown.length === 0)
      drawing.box(
        `given:${pfn}:empty`,
        { ...placeOf(0), width: this.#width, height: ROW },
        {
          radius: 0,
          look: 'empty',
          lines: [{ says: ['no valid entry', 'empty'], size: 11, look: 'faint' }],
        },
      );
    const hidden = rows.length - shown.length;
    if (hidden > 0)
      drawing.text(
        `given:${pfn}:more`,
        `and ${number(hidden)} more`,
        x,
        y + HEAD + each * ROW + 9,
        { size: 11, look: 'faint' },
      );
    return HEAD + each * ROW + (hidden > 0 ? 22 : 8);
  }

  /** From the entry that names a table, if that is drawn. */
  pointer({ pfn }: GivenTable, { x, y }: Point): void {
    const from = this.#given.entries.find(
      (it) => it.pfn === pfn && it.level < this.#given.table_levels - 1,
    );
    const entry = from && this.drawing.find(rowKey(from.table, from.index));
    if (entry)
      this.drawing.arrow(`given:${pfn}`, [rightOf(entry), { x, y: y + HEAD + ROW / 2 }], {
        curve: 'across',
        look: 'inked',
      });
  }
}

const bytesOf = (tables: readonly GivenTable[], { levels, entryBytes }: Mmu): number =>
  sum(tables, ({ level }) => entryBytes * 2 ** (levels[level]?.bits ?? 0));

export function layOutGiven(given: Given, mmu: Mmu, metrics: Metrics, least: number): Scene {
  const levels = given.table_levels;
  const width = Math.min(metrics.width, least);
  const each = Math.min(WIDEST, (width - 2 * MARGIN - (levels - 1) * BETWEEN) / levels);
  const layout = new GivenLayout(given, each);
  const { drawing } = layout;
  const top = drawWholeAddress(drawing, given, width) + 4;
  const tables = tablesOf(given);
  // An address with no table to look it up in is only there to be cut.
  if (top > 4 && given.entries.length === 0) return drawing.scene(width, top);
  const pitch = levels > 1 ? Math.min(each + 90, (width - 2 * MARGIN - each) / (levels - 1)) : 0;
  const columns = levels > 1 ? 1 : Math.floor((width - 2 * MARGIN + 10) / (each + 10));
  const ends = range(levels).map((level) => {
    const own = tables.filter((it) => it.level === level);
    const at = { x: MARGIN + level * pitch, y: top };
    for (const table of own.slice(0, MOST_TABLES)) {
      const height = layout.table(
        table,
        at,
        Math.min(columns, Math.ceil(table.rows.length / 4) || 1),
      );
      if (level > 0) layout.pointer(table, { ...at });
      at.y += height;
    }
    if (own.length <= MOST_TABLES) return at.y;
    drawing.text(`given:more:${level}`, `and ${own.length - MOST_TABLES} more`, at.x, at.y + 6, {
      size: 11,
      look: 'faint',
    });
    return at.y + 16;
  });
  const bottom = max(ends) ?? top;
  const total = `${count(tables.length, 'table')}: ${count(bytesOf(tables, mmu), 'byte')} in all`;
  const note = !given.task
    ? ['There is no process yet.']
    : given.partial
      ? ['Only the first entries are drawn.']
      : given.access
        ? ['No other entry is valid.']
        : [`No other entry is valid. ${total}.`, total];
  drawing.text('given:note', note, MARGIN, bottom + 6, {
    size: 11,
    look: 'faint',
    room: width - 2 * MARGIN,
  });
  return drawing.scene(width, bottom + 20);
}
