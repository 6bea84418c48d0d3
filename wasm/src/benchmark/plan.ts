// From the reader's choice of size and parameters to the runs that a benchmark needs.
import { didYouMean, fail, listOf, quote } from '../problem.ts';
import type { Overrides } from '../scenario/compile.ts';
import { number } from '../wording.ts';
import {
  type Benchmark,
  type Design,
  type Row,
  SIZES,
  type Size,
  type Sweep,
  type Values,
} from './benchmark.ts';

export interface Choice {
  readonly size: Size;
  /** Only the parameters that differ from that size's own. */
  readonly changed: Values;
}

/** One run. Jobs with one key give the same samples. */
export interface Job {
  readonly key: string;
  readonly overrides: Overrides;
}

export function pick<T extends { readonly id: string }>(
  list: readonly T[],
  id: string,
  noun: string,
): T {
  const ids = list.map((it) => it.id);
  const hint =
    didYouMean(id, ids) ||
    `; there ${ids.length === 1 ? 'is' : 'are'} ${listOf(ids, 'and') || 'none'}`;
  return (
    list.find((it) => it.id === id) ?? fail(undefined, `no ${noun} is named ${quote(id)}${hint}`)
  );
}

/** Checks what came from a link, a form or a command line. */
export function parseChoice(benchmark: Benchmark, sizeName: string, given: Overrides): Choice {
  const size = pick(
    SIZES.map((id) => ({ id })),
    sizeName,
    'size',
  ).id;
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

export const sweptTo = ({ parameter, settings }: Sweep, value: number): Overrides => ({
  [parameter]: String(value),
  ...settings,
});

/** What a row sets, for each of the runs that it reads. */
export function runsOf({ at, lastZero }: Row, size: Size): Overrides[] {
  return lastZero?.values[size].map((value) => ({ ...at, ...sweptTo(lastZero, value) })) ?? [at];
}

/** Each run once. The curves' come first, then the sweeps', then any that only a row needs. */
export function jobsOf(benchmark: Benchmark, choice: Choice): Job[] {
  const { designs, charts, tables } = benchmark;
  const jobs = (varied: Overrides, some = designs): Job[] =>
    some.map((design) => jobOf(benchmark, choice, design, varied));
  const swept = charts.flatMap(({ sweep, ...chart }) => {
    const drawn = designs.filter(({ id }) => chart.designs.includes(id));
    return sweep?.values[choice.size].flatMap((value) => jobs(sweptTo(sweep, value), drawn)) ?? [];
  });
  const tabled = tables
    .flatMap(({ rows }) => rows.flatMap((row) => runsOf(row, choice.size)))
    .flatMap((varied) => jobs(varied));
  return [...new Map([...jobs({}), ...swept, ...tabled].map((job) => [job.key, job])).values()];
}

/** Why this run's figures cannot be set against the published ones. Nothing if they can. */
export function caveatOf({ size, changed }: Choice): string | undefined {
  const notes = 'The notes describe the published size with no parameter changed.';
  if (size === 'quick') {
    return `This run is smaller than the published test. Compare the designs with each other, and not with the published counts and times. ${notes}`;
  }
  const names = Object.keys(changed);
  if (names.length === 0) return undefined;
  return `You changed ${listOf(names, 'and')}, so this run no longer copies the published test. ${notes}`;
}
