// States saved along a benchmark's quick runs, so that a jump to a moment need not start at the boot.

import type { Benchmark, SavedState } from '../../../lib/benchmark/index.ts';
import { type Choice, type Job, jobOf, jobsOf } from '../../../lib/benchmark/index.ts';

/** For all the runs of the benchmark that is open. */
const CHECKPOINT_BYTES = 256 * 2 ** 20;

const saved = new Map<string, readonly SavedState[]>();

/** Its jobs. Only each design's own run saves states, since a sweep's are many. */
export function withCheckpoints(benchmark: Benchmark, choice: Choice): Job[] {
  const own = benchmark.designs.map((design) => jobOf(benchmark, choice, design).key);
  return jobsOf(benchmark, choice).map((job) =>
    choice.size === 'quick' && own.includes(job.key)
      ? { ...job, checkpointBytes: CHECKPOINT_BYTES / own.length }
      : job,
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
