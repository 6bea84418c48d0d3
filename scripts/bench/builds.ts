// The shipped module against the same C compiled natively, and compiled without tracepoints.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { jobOf } from '../../lib/benchmark/index.ts';
import { C_FLAGS, compileWasm, PREBUILT } from '../lib/compile-wasm.ts';
import { filesUnder } from '../lib/files.ts';
import { start } from '../lib/run.ts';
import { inTurns, judged, median, type Section } from './figures.ts';
import { BENCHMARKS, inputOf, race, runInWasm } from './workloads.ts';

const ROUNDS = 5;
const NATIVE = 'build/native';
const UNTRACED = 'build/untraced.wasm';

const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

async function compileBoth(): Promise<void> {
  const sources = [...filesUnder('core', '.c'), 'tests/core/coroutine.c', 'scripts/bench/native.c'];
  await Promise.all([
    start(['cc', ...C_FLAGS, '-w', '-O3', '-flto=auto', ...sources, '-o', NATIVE]),
    compileWasm(UNTRACED, { defines: ['-DNO_TRACEPOINTS'] }),
  ]);
}

const moduleAt = (path: string): WebAssembly.Module => new WebAssembly.Module(readFileSync(path));

const natively = (input: BigInt64Array): number =>
  Number(execFileSync(NATIVE, { input, encoding: 'utf8' }));

export const builds: Section = {
  heads: ['Benchmark', 'WASM', '÷ native (goal 1.5)', '÷ no tracepoints (goal 1.05)'],
  async *rows() {
    await compileBoth();
    const [shipped, untraced] = [moduleAt(PREBUILT), moduleAt(UNTRACED)];
    for (const benchmark of BENCHMARKS) {
      const inputs = benchmark.designs
        .map((design) => jobOf(benchmark, { size: 'quick', changed: {} }, design))
        .map(({ overrides }) => inputOf(benchmark.scenario, overrides));
      const [ours = 0, native = 0] = inTurns(ROUNDS, [
        () => sum(inputs.map((input) => runInWasm(shipped, input).ms)),
        () => sum(inputs.map(natively)),
      ]);
      const overheads = Array.from({ length: ROUNDS }, () => {
        const races = inputs.map((input) => race([shipped, untraced], input));
        return sum(races.map(([ms = 0]) => ms)) / sum(races.map(([, ms = 0]) => ms));
      });
      const within = (ratio: number, goal: number): string =>
        judged(ratio.toFixed(2), ratio <= goal);
      yield [
        benchmark.id,
        `${ours.toFixed(0)} ms`,
        within(ours / native, 1.5),
        within(median(overheads), 1.05),
      ];
    }
  },
};
