// From the reader's choice of size and parameters to the runs that a benchmark needs.

import type { Overrides } from '../scenario/index.ts';
import { fail, listOf, number, quote, refuseName } from '../text/index.ts';
import {
  type Benchmark,
  type Chart,
  type Design,
  type Row,
  SIZES,
  type Size,
  type Sweep,
  type Values,
} from './benchmark.ts';
import { Evaluator } from './evaluate.ts';
import { type Formula, usesBaseline } from './formula.ts';
import { type Measurement, NOT_STARTED } from './measurement.ts';

export interface Choice {
  readonly size: Size;
  /** Only the parameters that differ from that size's own. */
  readonly changed: Values;
}

/** One run. Jobs with one key give the same samples. */
export interface Job {
  readonly key: string;
  readonly overrides: Overrides;
  /** What the states saved along it may take together. By default none are saved. */
  readonly checkpointBytes?: number;
  /** Its samples are taken at even intervals, in place of the scenario's own. */
  readonly automatic?: boolean;
  /** It need not be run if any of these earlier jobs turns out to be past that limit. */
  readonly unless?: { readonly keys: readonly string[]; readonly limit: Formula };
}

export function pick<T extends { readonly id: string }>(
  list: readonly T[],
  id: string,
  noun: string,
): T {
  return (
    list.find((it) => it.id === id) ??
    refuseName(
      id,
      list.map((it) => it.id),
      noun,
    )
  );
}

/** Checks what came from a link, a form or a command line. */
export function parseChoice(benchmark: Benchmark, sizeName: string, given: Overrides): Choice {
  const size = SIZES.find((it) => it === sizeName) ?? refuseName(sizeName, SIZES, 'size');
  const changed = Object.entries(given).flatMap(([name, text]) => {
    const { min, max } = pick(benchmark.parameters, name, 'parameter');
    const value = /^\s*-?\d+\s*$/.test(text) ? Number(text) : Number.NaN;
    if (!(value >= min && value <= max)) {
      fail(
        undefined,
        `${name} must be a whole number from ${number(min)} to ${number(max)}, not ${quote(text)}`,
      );
    }
    return value === benchmark.sizes[size].parameters[name] ? [] : [[name, value] as const];
  });
  return { size, changed: Object.fromEntries(changed) };
}

export function parametersOf(benchmark: Benchmark, { size, changed }: Choice): Values {
  return { ...benchmark.sizes[size].parameters, ...changed };
}

export function asOverrides(values: Values): Overrides {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]));
}

/** `varied` is what a sweep or a row sets for itself. */
export function jobOf(
  benchmark: Benchmark,
  choice: Choice,
  design: Design,
  varied: Overrides = {},
): Job {
  const parameters = asOverrides(parametersOf(benchmark, choice));
  const overrides = { ...parameters, ...design.settings, ...varied };
  // Two files that a reader opens may have one name.
  return { key: JSON.stringify([benchmark.id, benchmark.scenario, overrides]), overrides };
}

export const sweptTo = ({ parameter, settings }: Sweep, value: number): Overrides => ({
  [parameter]: String(value),
  ...settings,
});

/** One design's runs along a sweep, which stops at the second one past its limit. */
export function sweepJobs(
  benchmark: Benchmark,
  choice: Choice,
  design: Design,
  sweep: Sweep,
  at: Overrides = {},
): Job[] {
  const { limit, values } = sweep;
  const jobs = values[choice.size].map((value) =>
    jobOf(benchmark, choice, design, { ...at, ...sweptTo(sweep, value) }),
  );
  if (!limit) return jobs;
  return jobs.map((job, index) => {
    const keys = jobs.slice(0, Math.max(0, index - 1)).map(({ key }) => key);
    return { ...job, unless: { keys, limit } };
  });
}

/** The runs that a row reads for one design. */
export function rowJobs(benchmark: Benchmark, choice: Choice, design: Design, row: Row): Job[] {
  const sweep = row.lastZero ?? row.atLimit;
  return sweep
    ? sweepJobs(benchmark, choice, design, sweep, row.at)
    : [jobOf(benchmark, choice, design, row.at)];
}

/** Whether the runs so far have made this one needless. */
export function isSkipped({ unless }: Job, measured: ReadonlyMap<string, Measurement>): boolean {
  return (
    unless?.keys.some(
      (key) => new Evaluator(measured.get(key) ?? NOT_STARTED).value(unless.limit) < 0,
    ) ?? false
  );
}

/** The designs take turns, so that their lines grow side by side. */
function inTurns(lists: readonly Job[][]): Job[] {
  return lists[0]?.flatMap((_, index) => lists.flatMap((list) => list[index] ?? [])) ?? [];
}

/** Those that a chart draws, and the first if it measures them against that. */
export function designsRunFor({ designs }: Benchmark, chart: Chart): Design[] {
  const compares = [chart.x, ...chart.lines].some(({ value }) => usesBaseline(value));
  return designs.filter(({ id }, index) => chart.designs.includes(id) || (compares && index === 0));
}

function chartJobs(benchmark: Benchmark, choice: Choice, chart: Chart): Job[] {
  const { sweep } = chart;
  return inTurns(
    designsRunFor(benchmark, chart).map((design) =>
      sweep ? sweepJobs(benchmark, choice, design, sweep) : [jobOf(benchmark, choice, design)],
    ),
  );
}

const allRowJobs = (benchmark: Benchmark, choice: Choice, row: Row): Job[] =>
  inTurns(benchmark.designs.map((design) => rowJobs(benchmark, choice, design, row)));

/** The runs behind the first screen: the large chart's, and those of the figures in the answer. */
export function jobsOfFinding(benchmark: Benchmark, choice: Choice): Job[] {
  const { finding, charts, tables } = benchmark;
  if (!finding) return [];
  const rows = [finding, ...finding.answer].flatMap((it) =>
    typeof it === 'object' && 'row' in it
      ? pick(pick(tables, it.table, 'table').rows, it.row, 'row')
      : [],
  );
  return [
    ...chartJobs(benchmark, choice, pick(charts, finding.chart, 'chart')),
    ...rows.flatMap((row) => allRowJobs(benchmark, choice, row)),
  ];
}

/** Each run once. The finding's come first, then the curves', the sweeps', and any that only a row needs. */
export function jobsOf(benchmark: Benchmark, choice: Choice): Job[] {
  const { designs, charts, tables } = benchmark;
  const plain = designs.map((design) => jobOf(benchmark, choice, design));
  const swept = charts.flatMap((chart) => chartJobs(benchmark, choice, chart));
  const tabled = tables
    .flatMap(({ rows }) => rows)
    .flatMap((row) => allRowJobs(benchmark, choice, row));
  const jobs = new Map<string, Job>();
  for (const job of [...jobsOfFinding(benchmark, choice), ...plain, ...swept, ...tabled]) {
    const known = jobs.get(job.key);
    // A run that is wanted on two different conditions is simply made.
    const agree = !known || JSON.stringify(known.unless) === JSON.stringify(job.unless);
    jobs.set(job.key, agree ? job : { key: job.key, overrides: job.overrides });
  }
  return [...jobs.values()];
}

export const isPublishedTest = ({ size, changed }: Choice): boolean =>
  size === 'published' && Object.keys(changed).length === 0;

/** Why this run's figures cannot be set against the published ones. Nothing if they can. */
export function caveatOf(choice: Choice): string | undefined {
  if (isPublishedTest(choice)) return undefined;
  return choice.size === 'quick'
    ? 'This run is smaller than the published size. Compare the designs with each other, and not with any published counts and times. At the published size, notes compare those too.'
    : `You changed ${listOf(Object.keys(choice.changed), 'and')}, so this run no longer copies the published test.`;
}
