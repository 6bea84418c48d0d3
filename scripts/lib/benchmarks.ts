// Reading the benchmarks of lessons/benchmarks/, without a build.
import { type Benchmark, parseBenchmark } from '../../lib/benchmark/index.ts';
import { readText } from './files.ts';

export const FOLDER = 'lessons/benchmarks';

const read = (name: string): string => readText(`${FOLDER}/${name}`);

export const ourBenchmark = (id: string): Benchmark => parseBenchmark(id, read(`${id}.yaml`), read);
