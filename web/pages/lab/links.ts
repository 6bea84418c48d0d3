// A benchmark's address: `#/benchmarks/ID?size=published&interval=10&moment=on:40`.
import type { Benchmark, Design } from '../../../lib/benchmark/index.ts';
import {
  asOverrides,
  type Choice,
  jobOf,
  parseChoice,
  pick,
  withOverrides,
} from '../../../lib/benchmark/index.ts';
import { isTracker, packLink } from '../../../lib/link/index.ts';
import { fail, quote } from '../../../lib/text/index.ts';

/** One of the unnamed samples of a design's run, counted from 1. */
export interface Moment {
  readonly design: Design;
  readonly number: number;
}

function parseMoment(benchmark: Benchmark, text: string): Moment {
  const [, design, number] = /^(\w+):([1-9]\d{0,8})$/.exec(text) ?? [];
  if (!design)
    fail(undefined, `moment: expected a design and a sample's number, not ${quote(text)}`);
  return { design: pick(benchmark.designs, design, 'design'), number: Number(number) };
}

export function readQuery(
  benchmark: Benchmark,
  query: string,
): { choice: Choice; moment: Moment | undefined } {
  const ours = ([key]: [string, string]): boolean =>
    !isTracker(key) || benchmark.parameters.some(({ id }) => id === key);
  const pairs = [...new URLSearchParams(query)].filter(ours);
  const { size = 'quick', moment, ...given } = Object.fromEntries(pairs);
  return {
    choice: parseChoice(benchmark, size, given),
    moment: moment === undefined ? undefined : parseMoment(benchmark, moment),
  };
}

export function benchmarkLink(
  { id }: Benchmark,
  { size, changed }: Choice,
  moment?: Moment,
): string {
  const query = new URLSearchParams({
    ...(size !== 'quick' && { size }),
    ...asOverrides(changed),
    ...(moment && { moment: `${moment.design.id}:${moment.number}` }),
  });
  return `#/benchmarks/${id}${query.size > 0 ? '?' : ''}${String(query).replace('%3A', ':')}`;
}

export function playgroundLink(benchmark: Benchmark, choice: Choice, design: Design): string {
  const scenario = withOverrides(benchmark.scenario, jobOf(benchmark, choice, design).overrides);
  return `#/playground?${packLink({ scenario, views: benchmark.views.join(' '), at: '1' })}`;
}
