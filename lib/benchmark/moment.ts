// Which stretch of which run a point of a chart measures.
import type { CounterName } from '../../wasm/index.ts';
import { count, fail, number } from '../text/index.ts';
import type { Benchmark, Chart, Design } from './benchmark.ts';
import { samplesIn } from './formula.ts';
import type { Measurement, Sample } from './measurement.ts';
import { type Choice, type Job, jobOf, sweptTo } from './plan.ts';

export interface Moment {
  /** A benchmark with no curve still has moments: its unnamed samples. */
  readonly chart: Chart | undefined;
  readonly design: Design;
  /** The sample's number, from 1, or in a sweep the parameter's value. */
  readonly at: number;
}

export interface Stretch {
  /** Nothing is the boot. */
  readonly from: Sample | undefined;
  readonly to: Sample;
  /** One of the chart's that moves between them. */
  readonly counter: CounterName | undefined;
  /** The point's own stretch had no such move, so this is the last one that did. */
  readonly earlier: boolean;
}

export function jobOfMoment(
  benchmark: Benchmark,
  choice: Choice,
  { chart, design, at }: Moment,
): Job {
  const sweep = chart?.sweep;
  if (sweep && !sweep.values[choice.size].includes(at))
    fail(undefined, `moment: this chart has no point at ${number(at)}`);
  return jobOf(benchmark, choice, design, sweep && sweptTo(sweep, at));
}

/** Where the unnamed samples are among all. */
const curveOf = (samples: readonly Sample[]): number[] =>
  samples.flatMap(({ name }, index) => (name ? [] : [index]));

/** Where the samples that a figure reads are among all, in order. */
function placesRead(chart: Chart | undefined, samples: readonly Sample[]): number[] {
  const curve = curveOf(samples);
  return (chart?.lines ?? [])
    .flatMap(({ value }) => samplesIn(value))
    .flatMap((which) => {
      if ('back' in which) return chart?.sweep ? curve : [];
      return 'name' in which
        ? samples.findLastIndex(({ name }) => name === which.name)
        : (curve[which.number - 1] ?? -1);
    })
    .filter((it) => it >= 0)
    .sort((a, b) => a - b);
}

/** Nothing until the run has come that far. */
export function stretchOf(
  { chart, at }: Moment,
  { samples, finished }: Measurement,
): Stretch | undefined {
  if (chart?.sweep && !finished) return undefined;
  const curve = curveOf(samples);
  const read = placesRead(chart, samples);
  const last = chart?.sweep ? (read.at(-1) ?? samples.length - 1) : (curve[at - 1] ?? -1);
  // A figure that reads no earlier sample measures all since the boot.
  const first = read.find((it) => it < last) ?? -1;
  const to = samples[last];
  if (!to)
    return finished
      ? fail(undefined, `this run has only ${count(curve.length, 'moment')}`)
      : undefined;
  for (const counter of chart?.watch ?? []) {
    const end = samples.findLastIndex(
      ({ counters }, index) =>
        index > first &&
        index <= last &&
        counters[counter] !== (samples[index - 1]?.counters[counter] ?? 0),
    );
    const moved = samples[end];
    if (moved)
      return { from: samples[end - 1], to: moved, counter, earlier: !chart?.sweep && end < last };
  }
  return { from: samples[last - 1], to, counter: undefined, earlier: false };
}
