// Where the busy CPUs stand.

import type { Stand } from '../../../wasm/index.ts';
import { standsOf, type Tracepoint } from '../../engine/snapshot.ts';

const MOST_CPUS = 4;

export interface StacksCapture {
  /** In the order of their numbers. */
  readonly stacks: readonly Stand[];
  /** CPUs at work that there is no room for. */
  readonly unshown: number;
}

const interest = ({ acting, holds, wants }: Stand): number =>
  4 * Number(acting) + 2 * Number(holds.length > 0) + Number(wants !== undefined);

export default function capture(tracepoint: Tracepoint): StacksCapture {
  const all = tracepoint.views.includes('stacks') ? standsOf(tracepoint) : [];
  // Two keep their places even while one is idle, so that nothing jumps.
  const busy = all.length > 2 ? all.filter(({ stance }) => stance !== 'none') : all;
  const stacks = busy
    .sort((a, b) => interest(b) - interest(a))
    .slice(0, MOST_CPUS)
    .sort((a, b) => a.cpu - b.cpu);
  return { stacks, unshown: busy.length - stacks.length };
}
