// What a trace can be replayed with: the textbook's policies, and each kernel's reclaim.
import { POLICY_NAMES, type Policy } from '../scenario/index.ts';

/** The working set has a window, and no fixed number of frames to compare at. */
export type TracePolicy = Exclude<Policy, 'working-set'> | 'linux-6.1';

const { fifo, lru, clock, opt, linux: _, 'working-set': __, ...others } = POLICY_NAMES;

export const TRACE_POLICY_NAMES: Readonly<Record<TracePolicy, string>> = {
  ...{ fifo, lru, clock, opt },
  linux: 'Linux 2.6.31',
  'linux-6.1': 'Linux 6.1',
  ...others,
};

export const TRACE_POLICIES = Object.keys(TRACE_POLICY_NAMES) as TracePolicy[];

/** A chart can tell six lines apart. The optimum is the yardstick in both. */
export const POLICY_SETS = {
  'Linux, and the usual four': ['fifo', 'lru', 'clock', 'opt', 'linux', 'linux-6.1'],
  'The other textbook policies': ['mru', 'lifo', 'lfu', 'opt', 'second-chance', 'random'],
} as const satisfies Record<string, readonly TracePolicy[]>;

export type PolicySet = keyof typeof POLICY_SETS;

export const isLinux = (policy: TracePolicy): boolean => policy.startsWith('linux');

/** The `set` lines of the machine that replays it. */
export const machineFor = (policy: TracePolicy, seed?: number): string[] => [
  ...(policy === 'linux-6.1' ? ['set reclaim 6.1'] : []),
  ...(policy === 'random' && seed !== undefined ? [`set seed ${seed}`] : []),
  'set swap 0',
];
