import type { PolicyId } from '../../wasm/index.ts';

export const POLICY_NAMES: Readonly<Record<PolicyId, string>> = {
  fifo: 'FIFO',
  lru: 'LRU',
  clock: 'Clock',
  opt: 'The optimum',
  linux: 'Linux',
};

export const POLICIES = Object.keys(POLICY_NAMES) as PolicyId[];
