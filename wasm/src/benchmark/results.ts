// A benchmark's tables and charts, from as much as has been measured so far.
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
import { type Choice, jobOf, pick } from './plan.ts';

/** By the key of their jobs. */
export type Measurements = ReadonlyMap<string, Measurement>;

export interface RowResult extends Omit<Row, 'value'> {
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

export interface ChartResult extends Pick<Chart, 'id' | 'title' | 'about' | 'y' | 'sweep'> {
  readonly x: Axis;
  readonly lines: readonly Line[];
  readonly published: readonly Line[];
  readonly band: Band | undefined;
}

export interface Results {
  readonly charts: readonly ChartResult[];
  readonly tables: readonly TableResult[];
}

type Lookup = (design: Design, swept?: Values) => Evaluator;

const kindOf = (...formulas: Formula[]): Kind => (formulas.some(usesTime) ? 'modelled' : 'counted');

function rowOf({ value, ...row }: Row, designs: readonly Design[], run: Lookup): RowResult {
  const values = designs.map((design) => [design.id, run(design).value(value)] as const);
  const simulated = Object.fromEntries(values.filter(([, it]) => Number.isFinite(it)));
  return { ...row, kind: kindOf(value), simulated };
}

function pointsOf(
  { sweep, x }: Chart,
  y: Formula,
  choice: Choice,
  run: (swept?: Values) => Evaluator,
): Point[] {
  const main = run();
  const points = sweep
    ? sweep.values[choice.size].map((at) => {
        const swept = run({ [sweep.parameter]: at });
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
  const { id, title, about, y, sweep } = chart;
  const { value: _, ...x } = chart.x;
  const designs = all.filter((design) => chart.designs.includes(design.id));
  const lines = designs.flatMap((design) =>
    chart.lines.map(({ label, value }) => ({
      design,
      label,
      kind: kindOf(value),
      points: pointsOf(chart, value, choice, (swept) => run(design, swept)),
    })),
  );
  const published = designs.flatMap((design) => {
    const pairs = chart.published[design.id];
    return pairs ? [publishedLine(design, pairs)] : [];
  });
  return { id, title, about, x, y, sweep, lines, published, band: bandOf(chart, all, run) };
}

export function resultsOf(benchmark: Benchmark, choice: Choice, measured: Measurements): Results {
  const { designs } = benchmark;
  const evaluators = new Map<string, Evaluator>();
  const run: Lookup = (design, swept) => {
    const { key } = jobOf(benchmark, choice, design, swept);
    const evaluator = evaluators.get(key) ?? new Evaluator(measured.get(key) ?? NOT_STARTED);
    evaluators.set(key, evaluator);
    return evaluator;
  };
  return {
    charts: benchmark.charts.map((chart) => chartOf(chart, designs, choice, run)),
    tables: benchmark.tables.map((table) => ({
      ...table,
      rows: table.rows.map((row) => rowOf(row, designs, run)),
    })),
  };
}
