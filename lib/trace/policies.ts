// What a trace can be replayed with: the textbook's policies, and each kernel's reclaim.
import type { PolicyId } from '../../wasm/index.ts';
import { POLICY_NAMES } from '../scenario/index.ts';

export type TracePolicy = PolicyId | 'linux-6.1';

export const TRACE_POLICY_NAMES: Readonly<Record<TracePolicy, string>> = {
  ...POLICY_NAMES,
  linux: 'Linux 2.6.31',
  'linux-6.1': 'Linux 6.1',
};

export const TRACE_POLICIES = Object.keys(TRACE_POLICY_NAMES) as TracePolicy[];

export const isLinux = (policy: TracePolicy): boolean => policy.startsWith('linux');

/** The `set` lines of the machine that replays it. */
export const machineFor = (policy: TracePolicy): string[] => [
  ...(policy === 'linux-6.1' ? ['set reclaim 6.1'] : []),
  'set swap 0',
];
