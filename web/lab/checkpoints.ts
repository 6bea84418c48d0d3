// States saved along a benchmark's quick runs, so that a jump to a moment need not start at the boot.

import type { Benchmark } from '../../wasm/src/benchmark/benchmark.ts';
import type { Milestone } from '../../wasm/src/benchmark/meter.ts';
import { type Choice, type Job, jobsOf } from '../../wasm/src/benchmark/plan.ts';

/** For all the runs of the benchmark that is open. */
const CHECKPOINT_BYTES = 256 * 2 ** 20;

const saved = new Map<string, readonly Milestone[]>();

/** Its jobs. Each design's own run comes first, and only those have moments to jump to. */
export function withCheckpoints(benchmark: Benchmark, choice: Choice): Job[] {
  const curves = choice.size === 'quick' ? benchmark.designs.length : 0;
  return jobsOf(benchmark, choice).map((job, index) =>
    index < curves ? { ...job, checkpointBytes: CHECKPOINT_BYTES / curves } : job,
  );
}

export function keepMilestones({ key }: Job, milestones: readonly Milestone[]): void {
  saved.set(key, milestones);
}

export function forgetMilestones(kept: readonly Job[]): void {
  for (const key of saved.keys()) if (!kept.some((job) => job.key === key)) saved.delete(key);
}

export const milestoneBefore = ({ key }: Job, operation: number): Milestone | undefined =>
  saved.get(key)?.findLast((it) => it.operation <= operation);
