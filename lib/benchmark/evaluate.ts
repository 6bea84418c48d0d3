// A formula's value in one run. NaN stands for "no value", and passes through any arithmetic.
import { type Formula, type Operator, type Summary, usesBaseline, type Which } from './formula.ts';
import { type Measurement, NANOSECONDS, namedSample, type Sample } from './measurement.ts';

const OPERATIONS: Record<Operator, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => (right === 0 ? Number.NaN : left / right),
};

const sum = (values: number[]): number => values.reduce((total, it) => total + it, 0);
const mean = (values: number[]): number => sum(values) / values.length;

const SUMMARISE: Record<Summary, (values: number[]) => number> = {
  min: (values) => values.reduce((least, it) => Math.min(least, it)),
  max: (values) => values.reduce((most, it) => Math.max(most, it)),
  sum,
  mean,
  deviation(values) {
    const middle = mean(values);
    return Math.sqrt(mean(values.map((it) => (it - middle) ** 2)));
  },
};

export class Evaluator {
  readonly #measurement: Measurement;
  readonly #baseline: Evaluator;
  /** Where each unnamed sample is among all the samples. */
  readonly #unnamed: readonly number[];
  /** A summary is the same at every sample, and takes a pass over them all. */
  readonly #summaries = new Map<Formula, number>();

  /** `baseline` is the first design's matching run, unless this is that run. */
  constructor(measurement: Measurement, baseline?: Evaluator) {
    this.#baseline = baseline ?? this;
    this.#measurement = measurement;
    this.#unnamed = measurement.samples.flatMap(({ name }, index) => (name ? [] : [index]));
  }

  /** The numbers of the unnamed samples so far: 1, 2, 3… */
  get numbers(): number[] {
    return this.#unnamed.map((_, index) => index + 1);
  }

  /** At the unnamed sample `n`, if the formula needs one. */
  value(formula: Formula, n = 0): number {
    switch (formula.is) {
      case 'number':
        return formula.value;
      case 'parameter':
        return this.#measurement.parameters[formula.name] ?? Number.NaN;
      case 'n':
        return n;
      case 'counter':
        return this.#sample(formula.sample, n)?.counters[formula.name] ?? Number.NaN;
      case 'time':
        return (this.#sample(formula.sample, n)?.time[formula.name] ?? Number.NaN) / NANOSECONDS;
      case 'summary':
        return this.#summary(formula);
      case 'baseline':
        return this.#baseline.value(formula.of, n);
      default:
        return OPERATIONS[formula.is](this.value(formula.left, n), this.value(formula.right, n));
    }
  }

  #sample(which: Which, n: number): Sample | undefined {
    const { samples } = this.#measurement;
    if ('name' in which) return namedSample(this.#measurement, which.name);
    const index = this.#unnamed[('number' in which ? which.number : n) - 1];
    return index === undefined ? undefined : samples[index - ('back' in which ? which.back : 0)];
  }

  /** Half a run's mean would pass for the whole run's, so there is none until the end. */
  #summary(formula: Formula & { is: 'summary' }): number {
    if (!this.#measurement.finished) return Number.NaN;
    const known = this.#summaries.get(formula);
    if (known !== undefined) return known;
    if (usesBaseline(formula) && !this.#baseline.#measurement.finished) return Number.NaN;
    const values = this.numbers.map((n) => this.value(formula.of, n)).filter(Number.isFinite);
    const value = values.length > 0 ? SUMMARISE[formula.name](values) : Number.NaN;
    this.#summaries.set(formula, value);
    return value;
  }
}
