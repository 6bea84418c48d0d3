// The policies of `replay`, by the words that scenarios have for them.
import type { PolicyId } from '../../wasm/index.ts';

export const POLICY_NAMES = {
  fifo: 'FIFO',
  lru: 'LRU',
  clock: 'Clock',
  opt: 'The optimum',
  linux: 'Linux',
  mru: 'MRU',
  lifo: 'LIFO',
  lfu: 'LFU',
  'second-chance': 'Second chance',
  random: 'Random',
  'working-set': 'The working set',
} as const;

export type Policy = keyof typeof POLICY_NAMES;

export const POLICIES = Object.keys(POLICY_NAMES) as Policy[];

/** C's names have no hyphen. */
export const policyId = (policy: Policy): PolicyId => policy.replace('-', '_') as PolicyId;
export const policyName = (id: PolicyId): string => POLICY_NAMES[id.replace('_', '-') as Policy];
