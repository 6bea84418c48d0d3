// What a run leaves behind. The page needs this, but not the simulator that measured it.
import type { Counters } from '../../wasm/index.ts';
import type { Problem } from '../text/index.ts';
import type { Values } from './benchmark.ts';
import type { TimeName } from './formula.ts';

export const NANOSECONDS = 1e9;

export interface Sample {
  /** Empty for the samples that make up a curve. */
  readonly name: string;
  /** The operations that ran before it, which is how to come back to this moment. */
  readonly operation: number;
  readonly counters: Counters;
  /** In modelled nanoseconds. */
  readonly time: Readonly<Record<TimeName, number>>;
  /** The kernel's nanoseconds by function. Only a named sample has it, as a curve has thousands. */
  readonly profile?: Values;
}

export interface Measurement {
  /** All the scenario's, with those that it worked out from others. */
  readonly parameters: Values;
  readonly samples: readonly Sample[];
  /** How many there will be, as far as the scenario's text tells. */
  readonly expected: number;
  readonly finished: boolean;
  /** The real memory that the machine takes. */
  readonly bytes: number;
  /** The `expect` lines that did not hold. */
  readonly unmet: readonly Problem[];
}

export const NOT_STARTED: Measurement = {
  parameters: {},
  samples: [],
  expected: 0,
  finished: false,
  bytes: 0,
  unmet: [],
};

/** The last of that name. */
export const namedSample = ({ samples }: Measurement, name: string): Sample | undefined =>
  samples.findLast((it) => it.name === name);

/** From 0 to 1. Samples are the only savedStates that a run has. */
export function progressOf(measurements: readonly Measurement[]): number {
  const share = ({ finished, samples, expected }: Measurement): number =>
    finished ? 1 : samples.length / (Math.max(expected, samples.length) + 1);
  return measurements.reduce((sum, it) => sum + share(it), 0) / measurements.length;
}
