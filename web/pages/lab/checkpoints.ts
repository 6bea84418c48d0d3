// States saved along a benchmark's quick runs, so that a jump to a moment need not start at the boot.

import type { Benchmark, SavedState } from '../../../lib/benchmark/index.ts';
import { type Choice, type Job, jobsOf } from '../../../lib/benchmark/index.ts';

/** For all the runs of the benchmark that is open. */
const CHECKPOINT_BYTES = 256 * 2 ** 20;

const saved = new Map<string, readonly SavedState[]>();

/** Its jobs. Each design's own run comes first, and only those have moments to jump to. */
export function withCheckpoints(benchmark: Benchmark, choice: Choice): Job[] {
  const curves = choice.size === 'quick' ? benchmark.designs.length : 0;
  return jobsOf(benchmark, choice).map((job, index) =>
    index < curves ? { ...job, checkpointBytes: CHECKPOINT_BYTES / curves } : job,
  );
}

export function keepMilestones({ key }: Job, savedStates: readonly SavedState[]): void {
  saved.set(key, savedStates);
}

export function forgetMilestones(kept: readonly Job[]): void {
  for (const key of saved.keys()) if (!kept.some((job) => job.key === key)) saved.delete(key);
}

export const milestoneBefore = ({ key }: Job, operation: number): SavedState | undefined =>
  saved.get(key)?.findLast((it) => it.operation <= operation);
