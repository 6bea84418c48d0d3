// Any scenario as a benchmark of one chart, with no file.
import { COUNTER_NAMES, COUNTERS } from '../../wasm/index.ts';
import { compile, type Overrides } from '../scenario/index.ts';
import { fail, quote, refuseName, wordsOf } from '../text/index.ts';
import type { Benchmark, Chart, Design } from './benchmark.ts';
import { parseFormula, TIMES } from './formula.ts';
import { type Choice, type Job, jobsOf, sweepJobs } from './plan.ts';

export const QUANTITIES: readonly string[] = [...COUNTER_NAMES, ...TIMES];
export const EXPERIMENT: Choice = { size: 'quick', changed: {} };
const MAX_VALUES = 100;

export interface Experiment {
  readonly scenario: string;
  /** One or two. */
  readonly designs: readonly Design[];
  /** One of QUANTITIES. */
  readonly quantity: string;
  /** Without one, the chart is over time. `values` is as the reader typed it. */
  readonly sweep?: { readonly parameter: string; readonly values: string } | undefined;
}

export const parametersIn = (
  scenario: string,
  settings: Overrides,
): Readonly<Record<string, number>> => compile(scenario, settings).parameters;

function valuesOf(text: string): number[] {
  if (/\d,\d{3}\b/.test(text))
    fail(
      undefined,
      'a comma here could part two values or mark thousands; leave it out, or put a space after it',
    );
  const values = wordsOf(text).map((word) =>
    /^\d{1,15}$/.test(word)
      ? Number(word)
      : fail(undefined, `expected a whole number, not ${quote(word)}`),
  );
  if (values.length === 0 || values.length > MAX_VALUES)
    fail(undefined, `give from 1 to ${MAX_VALUES} values, such as 1 2 4 8`);
  return [...new Set(values)].sort((a, b) => a - b);
}

function chartOf({ designs, quantity, sweep }: Experiment): Chart {
  const known = {
    parameters: sweep ? [sweep.parameter] : [],
    samples: ['end'],
    formulas: new Map(),
  };
  const counter = COUNTER_NAMES.find((it) => it === quantity);
  const values = sweep && valuesOf(sweep.values);
  return {
    id: 'chart',
    title: counter ? COUNTERS[counter] : `Modelled time: ${quantity}`,
    about: sweep ? 'Each point is the figure at the end of one whole run.' : '',
    x: {
      label: sweep?.parameter ?? 'Modelled time',
      unit: sweep ? '' : 's',
      scale: 'linear',
      value: parseFormula(sweep?.parameter ?? 'elapsed', known),
    },
    y: { label: quantity, unit: counter ? '' : 's', scale: 'linear' },
    sweep: sweep &&
      values && {
        parameter: sweep.parameter,
        values: { quick: values, published: values },
        settings: {},
        limit: undefined,
      },
    designs: designs.map(({ id }) => id),
    // A parameter may have a counter's name.
    lines: [{ label: '', value: parseFormula(sweep ? `end.${quantity}` : quantity, known) }],
    ...{ guides: [], marks: [], watch: [], published: {}, stack: false, band: undefined },
  };
}

/** Throws an InputError. */
export function benchmarkOf(experiment: Experiment): Benchmark {
  const { scenario, designs, quantity } = experiment;
  if (!QUANTITIES.includes(quantity)) refuseName(quantity, QUANTITIES, 'counter');
  const size = { about: '', parameters: {} };
  return {
    ...{ id: 'experiment', title: 'Your scenario', summary: '', order: 0, story: '', method: [] },
    ...{ scenario, scenarioFile: '', source: { title: '' }, views: [], designs },
    ...{ parameters: [], profiles: [], tables: [], charts: [chartOf(experiment)] },
    sizes: { quick: size, published: size },
  };
}

/** Only those that its chart draws. */
export function experimentJobs(benchmark: Benchmark): Job[] {
  const sweep = benchmark.charts[0]?.sweep;
  const jobs = sweep
    ? benchmark.designs.flatMap((design) => sweepJobs(benchmark, EXPERIMENT, design, sweep))
    : jobsOf(benchmark, EXPERIMENT);
  return jobs.map((job) => ({ ...job, automatic: true }));
}
