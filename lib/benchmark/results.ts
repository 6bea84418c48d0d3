// A benchmark's tables and charts, from as much as has been measured so far.
import type {
  Axis,
  Benchmark,
  Chart,
  Design,
  Kind,
  Pair,
  Profile,
  Row,
  Sweep,
  Table,
  Values,
} from './benchmark.ts';
import { Evaluator } from './evaluate.ts';
import { type Outcome, outcomeOf } from './finding.ts';
import { type Formula, usesTime } from './formula.ts';
import { type Measurement, NOT_STARTED } from './measurement.ts';
import {
  type Choice,
  isPublishedTest,
  isSkipped,
  type Job,
  jobOf,
  jobsOfFinding,
  pick,
  rowJobs,
  sweepJobs,
} from './plan.ts';
import { type ProfileResult, rankingOf } from './profile.ts';

/** By the key of their jobs. */
export type Measurements = ReadonlyMap<string, Measurement>;

export interface RowResult extends Omit<Row, 'value' | 'at' | 'lastZero' | 'atLimit' | 'about'> {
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
  extends Pick<Chart, 'id' | 'title' | 'about' | 'y' | 'sweep' | 'stack' | 'marks'> {
  readonly x: Axis;
  readonly lines: readonly Line[];
  readonly published: readonly Line[];
  readonly guides: readonly Line[];
  readonly band: Band | undefined;
}

export interface Results {
  readonly profiles: readonly ProfileResult[];
  readonly charts: readonly ChartResult[];
  readonly tables: readonly TableResult[];
  /** Once the runs behind it have finished, if the benchmark has a finding. */
  readonly outcome: Outcome | undefined;
}

/** A design's own run, its runs along a sweep, and those that a row reads. */
interface Runs {
  of(design: Design): Evaluator;
  along(design: Design, sweep: Sweep): Evaluator[];
  forRow(design: Design, row: Row): Evaluator[];
}

const kindOf = (...formulas: Formula[]): Kind => (formulas.some(usesTime) ? 'modelled' : 'counted');

/** The last of `swept` before the first figure that is not 0. Unknown while a run before that is. */
function lastZeroOf(swept: readonly number[], figures: readonly number[]): number | undefined {
  const first = figures.findIndex((it) => it !== 0);
  if (first < 0) return swept.at(-1);
  return Number.isNaN(figures[first]) ? undefined : swept[first - 1];
}

function figureOf(row: Row, runs: readonly Evaluator[], { size }: Choice): number | undefined {
  const { value, lastZero, atLimit } = row;
  const figures = runs.map((run) => run.value(value));
  if (lastZero) return lastZeroOf(lastZero.values[size], figures);
  if (!atLimit?.limit) return figures[0];
  const { limit } = atLimit;
  // A run that is not in yet ends the search too, since it might be the first.
  const margins = runs.map((run) => run.value(limit));
  const first = margins.findIndex((it) => !(it >= 0));
  return (margins[first] ?? 0) < 0 ? figures[first] : undefined;
}

function rowOf(row: Row, designs: readonly Design[], choice: Choice, runs: Runs): RowResult {
  const { value, lastZero, atLimit, at: _, about, note, ...words } = row;
  const values = designs.flatMap((design) => {
    const figure = figureOf(row, runs.forRow(design, row), choice);
    return figure !== undefined && Number.isFinite(figure) ? [[design.id, figure] as const] : [];
  });
  const kind = kindOf(value, atLimit?.limit ?? value);
  // Beside any other run's figures, a note could be false.
  const notes = `${about} ${isPublishedTest(choice) ? note : ''}`.trim();
  return { ...words, kind, note: notes, simulated: Object.fromEntries(values) };
}

function pointsOf(
  { sweep, x }: Chart,
  y: Formula,
  design: Design,
  { size }: Choice,
  runs: Runs,
): Point[] {
  const main = runs.of(design);
  const points = sweep
    ? runs.along(design, sweep).map((run, index) => ({
        at: sweep.values[size][index] ?? 0,
        x: run.value(x.value),
        y: run.value(y),
      }))
    : main.numbers.map((at) => ({ at, x: main.value(x.value, at), y: main.value(y, at) }));
  return points.filter((it) => Number.isFinite(it.x) && Number.isFinite(it.y));
}

function bandOf({ band }: Chart, designs: readonly Design[], runs: Runs): Band | undefined {
  if (!band) return undefined;
  const evaluator = runs.of(pick(designs, band.design, 'design'));
  const [from, to] = [evaluator.value(band.from), evaluator.value(band.to)];
  return from <= to ? { label: band.label, kind: kindOf(band.from, band.to), from, to } : undefined;
}

function publishedLine(design: Design, pairs: readonly Pair[]): Line {
  const points = pairs.map(([x, y]) => ({ x, y, at: x }));
  return { design, label: '', kind: 'published', points };
}

/** A guide belongs to no design, so it gets a nameless one that bears its label. */
function guidesOf(chart: Chart, [first]: readonly Design[], choice: Choice, runs: Runs): Line[] {
  return chart.guides.map(({ label, value }) => ({
    design: { id: '', label, settings: {} },
    label: '',
    kind: 'published',
    points: first ? pointsOf(chart, value, first, choice, runs) : [],
  }));
}

function chartOf(chart: Chart, all: readonly Design[], choice: Choice, runs: Runs): ChartResult {
  const { id, title, about, y, sweep, stack, marks } = chart;
  const { value: _, ...x } = chart.x;
  const designs = all.filter((design) => chart.designs.includes(design.id));
  const lines = designs.flatMap((design) =>
    chart.lines.map(({ label, value }) => ({
      design,
      label,
      kind: kindOf(value),
      points: pointsOf(chart, value, design, choice, runs),
    })),
  );
  const published = designs.flatMap((design) => {
    const pairs = chart.published[design.id];
    return pairs ? [publishedLine(design, pairs)] : [];
  });
  const [guides, band] = [guidesOf(chart, designs, choice, runs), bandOf(chart, all, runs)];
  return { id, title, about, x, y, sweep, stack, marks, lines, published, guides, band };
}

function runsOf(benchmark: Benchmark, choice: Choice, measured: Measurements): Runs {
  // Workers may have run ahead, and that must not change what is shown.
  const measurementOf = (job: Job | undefined): Measurement =>
    (job && !isSkipped(job, measured) && measured.get(job.key)) || NOT_STARTED;

  function evaluators(design: Design, jobsFor: (design: Design) => Job[]): Evaluator[] {
    const baselines = jobsFor(benchmark.designs[0] ?? design);
    return jobsFor(design).map(
      (job, index) =>
        new Evaluator(measurementOf(job), new Evaluator(measurementOf(baselines[index]))),
    );
  }
  return {
    of: (design) =>
      evaluators(design, (it) => [jobOf(benchmark, choice, it)])[0] ?? new Evaluator(NOT_STARTED),
    along: (design, sweep) => evaluators(design, (it) => sweepJobs(benchmark, choice, it, sweep)),
    forRow: (design, row) => evaluators(design, (it) => rowJobs(benchmark, choice, it, row)),
  };
}

function profileOf(
  profile: Profile,
  benchmark: Benchmark,
  choice: Choice,
  measured: Measurements,
): ProfileResult {
  const { from: _from, to: _to, ...words } = profile;
  const rankings = benchmark.designs.flatMap((design) => {
    const measurement = measured.get(jobOf(benchmark, choice, design).key) ?? NOT_STARTED;
    return rankingOf(profile, design, measurement) ?? [];
  });
  return { ...words, rankings };
}

/** The one that answers the benchmark's question, or else the first. */
export const mainChartOf = ({ charts, finding }: Benchmark): Chart | undefined =>
  charts.find(({ id }) => id === finding?.chart) ?? charts[0];

/** Whether the main chart has anything to draw yet. */
export function hasFirstPoint(
  benchmark: Benchmark,
  choice: Choice,
  measured: Measurements,
): boolean {
  const chart = mainChartOf(benchmark);
  if (!chart) return false;
  const { lines } = chartOf(chart, benchmark.designs, choice, runsOf(benchmark, choice, measured));
  return lines.some(({ points }) => points.length > 0);
}

export function resultsOf(benchmark: Benchmark, choice: Choice, measured: Measurements): Results {
  const { designs, finding } = benchmark;
  const runs = runsOf(benchmark, choice, measured);
  const charts = benchmark.charts.map((chart) => chartOf(chart, designs, choice, runs));
  const tables = benchmark.tables.map((table) => ({
    ...table,
    rows: table.rows.map((row) => rowOf(row, designs, choice, runs)),
  }));
  const settled = jobsOfFinding(benchmark, choice).every(
    (job) => measured.get(job.key)?.finished || isSkipped(job, measured),
  );
  return {
    profiles: benchmark.profiles.map((it) => profileOf(it, benchmark, choice, measured)),
    charts,
    tables,
    outcome: finding && settled ? outcomeOf(finding, choice, { charts, tables }) : undefined,
  };
}
