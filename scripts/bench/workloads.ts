// The benchmarks' runs, and a host that does nothing but run them.
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import type { Benchmark } from '../../lib/benchmark/index.ts';
import { compile, coreSettings, type Overrides } from '../../lib/scenario/index.ts';
import { PROGRESS } from '../../wasm/index.ts';
import { FOLDER, ourBenchmark } from '../lib/benchmarks.ts';
import { timed } from './figures.ts';

export const BENCHMARKS: readonly Benchmark[] = readdirSync(FOLDER)
  .filter((name) => name.endsWith('.yaml'))
  .map((name) => ourBenchmark(basename(name, '.yaml')));

/** The settings and then the program, as every host takes them. */
export function inputOf(scenario: string, overrides: Overrides): BigInt64Array {
  const { settings, words } = compile(scenario, overrides);
  return BigInt64Array.from([...coreSettings(settings), ...words]);
}

interface Exports {
  memory: WebAssembly.Memory;
  input_buffer(words: number): number;
  boot(): void;
  scenario_run(operations: number): number;
}

/** The counterpart of native.c. A panic or a full memory traps, and so throws. */
function load(module: WebAssembly.Module, input: BigInt64Array): Exports {
  const ignore = (): void => {};
  const host = { event: ignore, record: ignore, panic: ignore, full: ignore };
  const core = new WebAssembly.Instance(module, { host }).exports as unknown as Exports;
  const pointer = core.input_buffer(input.length);
  new BigInt64Array(core.memory.buffer, pointer).set(input);
  return core;
}

export function runInWasm(
  module: WebAssembly.Module,
  input: BigInt64Array,
): { ms: number; bytes: number } {
  const core = load(module, input);
  const ms = timed(() => {
    core.boot();
    while (core.scenario_run(1024) === PROGRESS.running);
  });
  return { ms, bytes: core.memory.buffer.byteLength };
}

/** Each module's milliseconds. They take short turns, and go first in turn, so that noise hits both alike. */
export function race(modules: readonly WebAssembly.Module[], input: BigInt64Array): number[] {
  const runners = modules.map((module) => ({ core: load(module, input), ms: 0, running: true }));
  for (const { core } of runners) core.boot();
  for (let order = runners; order.some((it) => it.running); order = order.toReversed()) {
    for (const runner of order) {
      runner.ms += timed(() => {
        runner.running = runner.core.scenario_run(4096) === PROGRESS.running;
      });
    }
  }
  return runners.map(({ ms }) => ms);
}
