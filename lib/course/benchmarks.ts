// The benchmarks that come with mmscope. The build reads each file: see vite.config.ts.
import type { Benchmark } from '../benchmark/index.ts';
import { pick } from '../benchmark/index.ts';

const FILES = import.meta.glob<Benchmark>('../../lessons/benchmarks/*.yaml', {
  import: 'default',
  eager: true,
});

export const BENCHMARKS: readonly Benchmark[] = Object.values(FILES).sort(
  (a, b) => a.order - b.order,
);

export const findBenchmark = (id: string): Benchmark => pick(BENCHMARKS, id, 'benchmark');
