// What the benchmarks' notes claim. With SIZE=published, the file server runs at its real size.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseBenchmark } from '../../wasm/src/benchmark/parse.ts';
import { parseChoice } from '../../wasm/src/benchmark/plan.ts';
import { resultsOf } from '../../wasm/src/benchmark/results.ts';
import { measureAll } from '../support/benchmark.ts';

const read = (name) => readFileSync(`lessons/benchmarks/${name}`, 'utf8');

/** The simulated figures of the first table, by row and design. The sweeps are left out. */
async function outcome(id, size, given = {}) {
  const benchmark = { ...parseBenchmark(id, read(`${id}.yaml`), read), charts: [] };
  const choice = parseChoice(benchmark, size, given);
  const [{ rows }] = resultsOf(benchmark, choice, await measureAll(benchmark, choice)).tables;
  return Object.fromEntries(rows.map((row) => [row.id, row.simulated]));
}

const near = (value, share) => (it) => Math.abs(it / value - 1) <= share;

test('the file server agrees with the commit, but for its ratio of 20.8', async () => {
  const size = process.env.SIZE ?? 'quick';
  const scale = size === 'quick' ? 16 : 1;
  const figures = await outcome('file-server', size);
  for (const design of ['off', 'on']) {
    expect(figures.deactivated[design] * scale).toSatisfy(near(774_000, 0.01));
    expect(figures.list_ratio[design]).toSatisfy(near(1, 0.02));
    expect(figures.scan_ratio[design]).toSatisfy(near(10, 0.02));
    expect(figures.inactive_lap[design]).toSatisfy(near(6.6, 0.05));
    expect(figures.active_lap[design]).toSatisfy(near(66, 0.05));
  }
  expect(figures.major_faults.off).toBeGreaterThanOrEqual(5 * Math.max(1, figures.major_faults.on));
}, 300_000);

test('outside the window from I to I + A, protection changes nothing', async () => {
  const faults = async (interval) =>
    (await outcome('file-server', 'quick', { interval })).major_faults;
  expect(await faults('5')).toEqual({ off: 0, on: 0 });
  const { off, on } = await faults('90');
  expect(on).toBeGreaterThan(0);
  expect(on).toBe(off);
});

// If this fails, the disagreement has changed: rewrite the notes and docs/benchmarks.md.
test('the tight desktop gains little from protection, as its notes admit', async () => {
  const { time, major_faults, swap_ins } = await outcome('tight-desktop', 'published');
  expect(time.on / time.off).toSatisfy(near(0.95, 0.02));
  expect(major_faults.on / major_faults.off).toSatisfy(near(0.95, 0.02));
  expect(swap_ins.on / swap_ins.off).toSatisfy(near(1, 0.03));
  expect(swap_ins.off).toSatisfy(near(1_486_615 / 3, 0.1));
});
