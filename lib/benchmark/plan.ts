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
  return { key: JSON.stringify([benchmark.id, overrides]), overrides };
}

const sweptTo = ({ parameter, settings }: Sweep, value: number): Overrides => ({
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
function designsRunFor({ designs }: Benchmark, chart: Chart): Design[] {
  const compares = [chart.x, ...chart.lines].some(({ value }) => usesBaseline(value));
  return designs.filter(({ id }, index) => chart.designs.includes(id) || (compares && index === 0));
}

/** Each run once. The curves' come first, then the sweeps', then any that only a row needs. */
export function jobsOf(benchmark: Benchmark, choice: Choice): Job[] {
  const { designs, charts, tables } = benchmark;
  const plain = designs.map((design) => jobOf(benchmark, choice, design));
  const swept = charts.flatMap((chart) => {
    const { sweep } = chart;
    const needed = designsRunFor(benchmark, chart);
    return sweep
      ? inTurns(needed.map((design) => sweepJobs(benchmark, choice, design, sweep)))
      : [];
  });
  const tabled = tables
    .flatMap(({ rows }) => rows)
    .flatMap((row) => inTurns(designs.map((design) => rowJobs(benchmark, choice, design, row))));
  const jobs = new Map<string, Job>();
  for (const job of [...plain, ...swept, ...tabled]) {
    const known = jobs.get(job.key);
    // A run that is wanted on two different conditions is simply made.
    const agree = !known || JSON.stringify(known.unless) === JSON.stringify(job.unless);
    jobs.set(job.key, agree ? job : { key: job.key, overrides: job.overrides });
  }
  return [...jobs.values()];
}

/** Why this run's figures cannot be set against the published ones. Nothing if they can. */
export function caveatOf({ size, changed }: Choice): string | undefined {
  const notes = 'The notes describe the published size with no parameter changed.';
  if (size === 'quick') {
    return `This run is smaller than the published size. Compare the designs with each other, and not with any published counts and times. ${notes}`;
  }
  const names = Object.keys(changed);
  if (names.length === 0) return undefined;
  return `You changed ${listOf(names, 'and')}, so this run no longer copies the published test. ${notes}`;
}
