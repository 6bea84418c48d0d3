// Where the CPUs' time went between two samples, with the kernel's functions ranked.
import { COST_FUNCTIONS } from '../../wasm/index.ts';
import type { Design, Profile } from './benchmark.ts';
import { type Measurement, NANOSECONDS, namedSample } from './measurement.ts';

export const KERNEL_FUNCTIONS = [...COST_FUNCTIONS, 'spin_lock'];

export interface Slice {
  readonly name: string;
  /** Among the kernel's functions, from 1. One that never ran has none. */
  readonly rank: number | undefined;
  readonly seconds: number;
  /** Of the kernel's time and the user time together. */
  readonly percent: number;
}

export interface Ranking {
  readonly design: Design;
  /** Every function that ran, the costliest first. */
  readonly functions: readonly Slice[];
  readonly user: Slice;
}

export interface ProfileResult extends Omit<Profile, 'from' | 'to'> {
  /** A design has none until its samples are taken. */
  readonly rankings: readonly Ranking[];
}

const USER_TIME = 'user time';

export function rankingOf(
  { from, to }: Profile,
  design: Design,
  measurement: Measurement,
): Ranking | undefined {
  const last = namedSample(measurement, to);
  const first = from === undefined ? undefined : namedSample(measurement, from);
  if (!last?.profile || (from !== undefined && !first)) return undefined;
  const times = Object.entries(last.profile)
    .map(([name, ns]) => ({ name, ns: ns - (first?.profile?.[name] ?? 0) }))
    .filter(({ ns }) => ns > 0)
    .sort((a, b) => b.ns - a.ns);
  const user = Math.max(0, last.time.user - (first?.time.user ?? 0));
  const total = times.reduce((sum, { ns }) => sum + ns, user);
  const slice = (name: string, ns: number, rank?: number): Slice => ({
    name,
    rank,
    seconds: ns / NANOSECONDS,
    percent: total > 0 ? (100 * ns) / total : 0,
  });
  return {
    design,
    functions: times.map(({ name, ns }, index) => slice(name, ns, index + 1)),
    user: slice(USER_TIME, user),
  };
}

/** The first few functions, the highlighted one however far it has fallen, and the sum of the rest. */
export function abridge(
  { top, highlight }: ProfileResult,
  { functions }: Ranking,
): { shown: Slice[]; rest: Slice | undefined } {
  const shown = functions.filter(({ name }, index) => index < top || name === highlight);
  const others = functions.filter((it) => !shown.includes(it));
  if (highlight && !shown.some(({ name }) => name === highlight))
    shown.push({ name: highlight, rank: undefined, seconds: 0, percent: 0 });
  const rest = {
    name: `${others.length} more`,
    rank: undefined,
    seconds: others.reduce((sum, it) => sum + it.seconds, 0),
    percent: others.reduce((sum, it) => sum + it.percent, 0),
  };
  return { shown, rest: others.length > 0 ? rest : undefined };
}
