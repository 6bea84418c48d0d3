// A benchmark's runs, one after another on this thread. The lab spreads them over workers.

import { compile } from '../scenario/index.ts';
import type { Benchmark } from './benchmark.ts';
import type { Measurement } from './measurement.ts';
import { Meter } from './meter.ts';
import { type Choice, isSkipped, type Job, jobsOf } from './plan.ts';
import type { Measurements } from './results.ts';

interface Options {
  /** By default, all that the choice needs. */
  readonly jobs?: readonly Job[];
  /** Called very often. `soFar` copies the samples, so call it only when they are wanted. */
  readonly onProgress?: (soFar: () => Measurements) => void;
}

export async function measureAll(
  benchmark: Benchmark,
  choice: Choice,
  { jobs = jobsOf(benchmark, choice), onProgress }: Options = {},
): Promise<Measurements> {
  const measured = new Map<string, Measurement>();
  let spent: Meter | undefined;
  for (const job of jobs) {
    if (isSkipped(job, measured) || measured.has(job.key)) continue;
    const meter = await Meter.start(compile(benchmark.scenario, job.overrides), false, spent);
    const record = (): Measurements => measured.set(job.key, meter.measurement);
    do onProgress?.(record);
    while (meter.advance());
    record();
    spent = meter;
  }
  return measured;
}
