// A place in a benchmark, and its address: `#/benchmarks/ID?size=published&interval=10&moment=on:40:window`.
import {
  asOverrides,
  type Benchmark,
  type Choice,
  type Design,
  jobOf,
  type Moment,
  parseChoice,
  pick,
  withOverrides,
} from '../../../lib/benchmark/index.ts';
import { isTracker, packLink } from '../../../lib/link/index.ts';
import { fail, quote } from '../../../lib/text/index.ts';

export interface Picked {
  readonly chart: string;
  readonly at: number;
}

export interface Place {
  readonly choice: Choice;
  readonly picked?: Picked | undefined;
  readonly moment?: Moment | undefined;
}

/** No parameter can have this name. */
const PICKED = 'picked-point';

function parseMoment({ designs, charts }: Benchmark, text: string): Moment {
  const [, design, at, id] = /^(\w+):(-?\d{1,15})(?::(\w+))?$/.exec(text) ?? [];
  const chart = id ? pick(charts, id, 'chart') : undefined;
  if (!design || (!chart?.sweep && Number(at) < 1))
    fail(undefined, `moment: expected a design and a sample's number, not ${quote(text)}`);
  return { design: pick(designs, design, 'design'), at: Number(at), chart };
}

function parsePicked({ charts }: Benchmark, text: string): Picked {
  const [, chart, at] = /^(\w+):(-?\d{1,15})$/.exec(text) ?? [];
  if (!chart) fail(undefined, `${PICKED}: expected a chart and a point, not ${quote(text)}`);
  return { chart: pick(charts, chart, 'chart').id, at: Number(at) };
}

export function readQuery(benchmark: Benchmark, query: string): Place {
  const ours = ([key]: [string, string]): boolean =>
    !isTracker(key) || benchmark.parameters.some(({ id }) => id === key);
  const pairs = [...new URLSearchParams(query)].filter(ours);
  const { size = 'quick', moment, [PICKED]: picked, ...given } = Object.fromEntries(pairs);
  return {
    choice: parseChoice(benchmark, size, given),
    picked: picked === undefined ? undefined : parsePicked(benchmark, picked),
    moment: moment === undefined ? undefined : parseMoment(benchmark, moment),
  };
}

/** With its `?`, unless it is empty. */
export function queryOf({ choice: { size, changed }, picked, moment }: Place): string {
  const query = new URLSearchParams({
    ...(size !== 'quick' && { size }),
    ...asOverrides(changed),
    ...(picked && { [PICKED]: `${picked.chart}:${picked.at}` }),
    ...(moment && {
      moment: [moment.design.id, moment.at, moment.chart?.id ?? []].flat().join(':'),
    }),
  });
  return query.size > 0 ? `?${String(query).replaceAll('%3A', ':')}` : '';
}

export function playgroundLink(benchmark: Benchmark, choice: Choice, design: Design): string {
  const scenario = withOverrides(benchmark.scenario, jobOf(benchmark, choice, design).overrides);
  return `#/playground?${packLink({ scenario, views: benchmark.views.join(' '), at: '1' })}`;
}
