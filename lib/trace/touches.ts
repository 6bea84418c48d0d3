// Which pages a trace touches when: a grid with time along it, and pages up it in order of address.
import { bisectRight } from 'd3-array';
import type { Trace } from './read.ts';

const [MAX_COLUMNS, MAX_ROWS, MAX_PERIODS] = [180, 90, 12];

export interface Period {
  /** References, counted from 1. */
  readonly first: number;
  readonly last: number;
  readonly touched: number;
  /** Of those, the ones that it is the first to touch. */
  readonly fresh: number;
}

export interface Touches {
  readonly columns: number;
  readonly rows: number;
  /** The references in each cell, a row after another, from the lowest pages. */
  readonly cells: Uint32Array;
  readonly lowest: number;
  readonly highest: number;
  readonly periods: readonly Period[];
}

/** Pages that are never touched get no room, or a stack and a heap would be two thin lines. */
function rowsOf(pages: Float64Array, sorted: Float64Array, rows: number): Uint8Array {
  const floors = Array.from(
    { length: rows },
    (_, row) => sorted[Math.ceil((row * sorted.length) / rows)] ?? 0,
  );
  return Uint8Array.from(pages, (page) => bisectRight(floors, page) - 1);
}

export function touchesOf(trace: Trace): Touches {
  const { count, chunks } = trace.references;
  const pages = trace.pages();
  const sorted = pages.toSorted();
  const [columns, rows] = [Math.min(MAX_COLUMNS, count), Math.min(MAX_ROWS, pages.length)];
  const rowOf = rowsOf(pages, sorted, rows);
  const cells = new Uint32Array(columns * rows);
  const parts = Math.min(MAX_PERIODS, count);
  const startOf = (share: number, shares: number): number => Math.ceil((share * count) / shares);
  const periods = Array.from({ length: parts }, (_, part) => ({
    first: startOf(part, parts) + 1,
    last: startOf(part + 1, parts),
    touched: 0,
    fresh: 0,
  }));
  const lastPeriod = new Uint8Array(pages.length);
  let now = 0;
  for (const chunk of chunks) {
    for (let rest = chunk; rest.length > 0; ) {
      const column = Math.floor((now * columns) / count);
      const part = Math.floor((now * parts) / count);
      const period = periods[part] as (typeof periods)[number];
      // These are all in one column and one period, which spares two divisions for each.
      const run = rest.subarray(0, Math.min(startOf(column + 1, columns), period.last) - now);
      for (let at = 0; at < run.length; at++) {
        const page = run[at] as number;
        const cell = (rowOf[page] as number) * columns + column;
        cells[cell] = (cells[cell] as number) + 1;
        if (lastPeriod[page] === part + 1) continue;
        period.touched++;
        period.fresh += Number(lastPeriod[page] === 0);
        lastPeriod[page] = part + 1;
      }
      now += run.length;
      rest = rest.subarray(run.length);
    }
  }
  return { columns, rows, cells, lowest: sorted[0] ?? 0, highest: sorted.at(-1) ?? 0, periods };
}
