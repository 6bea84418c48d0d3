// Reading and running the benchmarks of lessons/benchmarks/, without a build.
import {
  type Benchmark,
  type Choice,
  isSkipped,
  jobsOf,
  type Measurement,
  Meter,
  parseBenchmark,
} from '../../lib/benchmark/index.ts';
import { compile } from '../../lib/scenario/index.ts';
import { readText } from './files.ts';

const read = (name: string): string => readText(`lessons/benchmarks/${name}`);

export const ourBenchmark = (id: string): Benchmark => parseBenchmark(id, read(`${id}.yaml`), read);

export async function measureAll(
  benchmark: Benchmark,
  choice: Choice,
  jobs = jobsOf(benchmark, choice),
): Promise<Map<string, Measurement>> {
  const measured = new Map<string, Measurement>();
  let meter: Meter | undefined;
  for (const job of jobs) {
    if (isSkipped(job, measured) || measured.has(job.key)) continue;
    meter = await Meter.start(compile(benchmark.scenario, job.overrides), false, meter);
    while (meter.advance());
    measured.set(job.key, meter.measurement);
  }
  return measured;
}
