// A benchmark's results, in the words and figures of `mmscope bench`.
import {
  type ChartResult,
  cellsOf,
  columnsOf,
  type Design,
  formatFigure,
  labelled,
  lineName,
  measureAll,
  pick,
  resultsOf,
  type Size,
  type TableResult,
  VERDICT_NAMES,
} from '../../lib/benchmark/index.ts';
import { ourBenchmark } from '../lib/benchmarks.ts';
import { ScriptError } from '../lib/run.ts';
import { table, type Writer } from './markdown.ts';

/** Each name is `TABLE.ROW`, or `TABLE` for all its rows. The first table gives the columns. */
function rowsOf(tables: readonly TableResult[], designs: readonly Design[], names: string[]) {
  const chosen = names.map((name) => {
    const [id = '', row] = name.split('.');
    const found = pick(tables, id, 'table');
    return row ? { ...found, rows: [pick(found.rows, row, 'row')] } : found;
  });
  const [first] = chosen;
  if (!first) throw new ScriptError('"rows" needs the name of a table');
  const lines = chosen
    .flatMap(({ rows }) => rows)
    .flatMap((row) =>
      cellsOf(first, row, designs).map(({ kind, cells }, index) => [
        index === 0 ? labelled(row) : '',
        kind,
        ...cells,
      ]),
    );
  return table(['Figure', 'Kind', ...columnsOf(first, designs)], lines, 2);
}

/** The points at those swept values or samples, or else all of them. */
function pointsOf({ x, y, lines, guides }: ChartResult, wanted: readonly number[]): string {
  const all = [...new Set(lines.flatMap(({ points }) => points.map(({ at }) => at)))];
  const places = wanted.length > 0 ? wanted : all;
  return table(
    [`${labelled(y)}, by “${labelled(x)}”`, 'Kind', ...places.map((it) => formatFigure(it))],
    [...guides, ...lines].map((line) => [
      lineName(line),
      line.kind,
      ...places.map((place) => formatFigure(line.points.find(({ at }) => at === place)?.y)),
    ]),
    2,
  );
}

/** Its markers say `verdict`, `rows NAME…` or `chart ID [VALUE…]`. */
export async function benchmarkWriter(id: string, size: Size): Promise<Writer> {
  const [benchmark, choice] = [ourBenchmark(id), { size, changed: {} }];
  const measured = await measureAll(benchmark, choice);
  const { tables, charts, outcome } = resultsOf(benchmark, choice, measured);
  return ([what, ...names]) => {
    if (what === 'rows') return rowsOf(tables, benchmark.designs, names);
    if (what === 'chart')
      return pointsOf(pick(charts, names[0] ?? '', 'chart'), names.slice(1).map(Number));
    if (what === 'verdict' && outcome) return VERDICT_NAMES[outcome.verdict];
    throw new ScriptError(`${id} has no "${what}" to write`);
  };
}
