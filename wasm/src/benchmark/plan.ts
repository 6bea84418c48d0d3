// From the reader's choice of size and parameters to the runs that a benchmark needs.
import { didYouMean, fail, listOf, quote } from '../problem.ts';
import type { Overrides } from '../scenario/compile.ts';
import { number } from '../wording.ts';
import { type Benchmark, type Design, SIZES, type Size, type Values } from './benchmark.ts';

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

/** `swept` is the parameter that a sweep sets. */
export function jobOf(
  benchmark: Benchmark,
  choice: Choice,
  design: Design,
  swept: Values = {},
): Job {
  const parameters = { ...parametersOf(benchmark, choice), ...swept };
  const overrides = { ...asOverrides(parameters), ...design.settings };
  return { key: JSON.stringify([benchmark.id, overrides]), overrides };
}

/** Each run once. Those of the tables and curves come first, and the sweeps' after. */
export function jobsOf(benchmark: Benchmark, choice: Choice): Job[] {
  const main = benchmark.designs.map((design) => jobOf(benchmark, choice, design));
  const swept = benchmark.charts.flatMap(({ sweep, designs }) =>
    (sweep?.values[choice.size] ?? []).flatMap((value) =>
      benchmark.designs
        .filter(({ id }) => designs.includes(id))
        .map((design) => jobOf(benchmark, choice, design, sweep && { [sweep.parameter]: value })),
    ),
  );
  return [...new Map([...main, ...swept].map((job) => [job.key, job])).values()];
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
