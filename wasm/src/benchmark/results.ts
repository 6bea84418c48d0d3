// A benchmark's tables and charts, from as much as has been measured so far.
import type { Overrides } from '../scenario/compile.ts';
import type {
  Axis,
  Benchmark,
  Chart,
  Design,
  Kind,
  Pair,
  Row,
  Table,
  Values,
} from './benchmark.ts';
import { Evaluator } from './evaluate.ts';
import { type Formula, usesTime } from './formula.ts';
import { type Measurement, NOT_STARTED } from './measurement.ts';
import { type Choice, jobOf, pick, runsOf, sweptTo } from './plan.ts';

/** By the key of their jobs. */
export type Measurements = ReadonlyMap<string, Measurement>;

export interface RowResult extends Omit<Row, 'value' | 'at' | 'lastZero'> {
  readonly kind: Kind;
  /** By design. One is missing until its samples are taken, or if it divides by zero. */
  readonly simulated: Values;
}

export interface TableResult extends Omit<Table, 'rows'> {
  readonly rows: readonly RowResult[];
}

export interface Point {
  readonly x: number;
  readonly y: number;
  /** The sample's number, or in a sweep the parameter's value. The lines of a chart share these. */
  readonly at: number;
}

export interface Line {
  readonly design: Design;
  /** Empty if the chart has one line for each design. */
  readonly label: string;
  readonly kind: Kind;
  readonly points: readonly Point[];
}

export interface Band {
  readonly label: string;
  readonly kind: Kind;
  readonly from: number;
  readonly to: number;
}

export interface ChartResult
  extends Pick<Chart, 'id' | 'title' | 'about' | 'y' | 'sweep' | 'stack'> {
  readonly x: Axis;
  readonly lines: readonly Line[];
  readonly published: readonly Line[];
  readonly band: Band | undefined;
}

export interface Results {
  readonly charts: readonly ChartResult[];
  readonly tables: readonly TableResult[];
}

type Lookup = (design: Design, varied?: Overrides) => Evaluator;

const kindOf = (...formulas: Formula[]): Kind => (formulas.some(usesTime) ? 'modelled' : 'counted');

/** The last of `swept` before the first figure that is not 0. Unknown while a run before that is. */
function lastZeroOf(swept: readonly number[], figures: readonly number[]): number | undefined {
  const first = figures.findIndex((it) => it !== 0);
  if (first < 0) return swept.at(-1);
  return Number.isNaN(figures[first]) ? undefined : swept[first - 1];
}

function rowOf(row: Row, designs: readonly Design[], { size }: Choice, run: Lookup): RowResult {
  const { value, lastZero, at: _, ...words } = row;
  const values = designs.flatMap((design) => {
    const figures = runsOf(row, size).map((varied) => run(design, varied).value(value));
    const figure = lastZero ? lastZeroOf(lastZero.values[size], figures) : figures[0];
    return figure !== undefined && Number.isFinite(figure) ? [[design.id, figure] as const] : [];
  });
  return { ...words, kind: kindOf(value), simulated: Object.fromEntries(values) };
}

function pointsOf(
  { sweep, x }: Chart,
  y: Formula,
  choice: Choice,
  run: (varied?: Overrides) => Evaluator,
): Point[] {
  const main = run();
  const points = sweep
    ? sweep.values[choice.size].map((at) => {
        const swept = run(sweptTo(sweep, at));
        return { at, x: swept.value(x.value), y: swept.value(y) };
      })
    : main.numbers.map((at) => ({ at, x: main.value(x.value, at), y: main.value(y, at) }));
  return points.filter((it) => Number.isFinite(it.x) && Number.isFinite(it.y));
}

function bandOf({ band }: Chart, designs: readonly Design[], run: Lookup): Band | undefined {
  if (!band) return undefined;
  const evaluator = run(pick(designs, band.design, 'design'));
  const [from, to] = [evaluator.value(band.from), evaluator.value(band.to)];
  return from <= to ? { label: band.label, kind: kindOf(band.from, band.to), from, to } : undefined;
}

function publishedLine(design: Design, pairs: readonly Pair[]): Line {
  const points = pairs.map(([x, y]) => ({ x, y, at: x }));
  return { design, label: '', kind: 'published', points };
}

function chartOf(chart: Chart, all: readonly Design[], choice: Choice, run: Lookup): ChartResult {
  const { id, title, about, y, sweep, stack } = chart;
  const { value: _, ...x } = chart.x;
  const designs = all.filter((design) => chart.designs.includes(design.id));
  const lines = designs.flatMap((design) =>
    chart.lines.map(({ label, value }) => ({
      design,
      label,
      kind: kindOf(value),
      points: pointsOf(chart, value, choice, (varied) => run(design, varied)),
    })),
  );
  const published = designs.flatMap((design) => {
    const pairs = chart.published[design.id];
    return pairs ? [publishedLine(design, pairs)] : [];
  });
  return { id, title, about, x, y, sweep, stack, lines, published, band: bandOf(chart, all, run) };
}

export function resultsOf(benchmark: Benchmark, choice: Choice, measured: Measurements): Results {
  const { designs } = benchmark;
  const evaluators = new Map<string, Evaluator>();
  const run: Lookup = (design, varied) => {
    const { key } = jobOf(benchmark, choice, design, varied);
    const evaluator = evaluators.get(key) ?? new Evaluator(measured.get(key) ?? NOT_STARTED);
    evaluators.set(key, evaluator);
    return evaluator;
  };
  return {
    charts: benchmark.charts.map((chart) => chartOf(chart, designs, choice, run)),
    tables: benchmark.tables.map((table) => ({
      ...table,
      rows: table.rows.map((row) => rowOf(row, designs, choice, run)),
    })),
  };
}
