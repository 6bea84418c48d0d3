// What the benchmarks' notes claim. With SIZE=published, the slow ones run at their real size.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseBenchmark, parseChoice, resultsOf } from '../../lib/benchmark/index.ts';
import { measureAll } from '../support/benchmark.ts';

const read = (name) => readFileSync(`lessons/benchmarks/${name}`, 'utf8');

/** The simulated figures of the first table, by row and design. The sweeps are left out. */
async function outcome(id, size, given = {}) {
  const benchmark = { ...parseBenchmark(id, read(`${id}.yaml`), read), charts: [] };
  const choice = parseChoice(benchmark, size, given);
  const [{ rows }] = resultsOf(benchmark, choice, await measureAll(benchmark, choice)).tables;
  return Object.fromEntries(rows.map((row) => [row.id, row.simulated]));
}

const PUBLISHED = process.env.SIZE === 'published';

/** Only those rows, so that no other row's runs are made. `changed` may hold any parameter. */
async function rowsOf(id, ids, size, changed = {}) {
  const whole = parseBenchmark(id, read(`${id}.yaml`), read);
  const rows = whole.tables.flatMap((table) => table.rows).filter((row) => ids.includes(row.id));
  const benchmark = { ...whole, charts: [], tables: [{ rows }] };
  const choice = { size, changed };
  const [table] = resultsOf(benchmark, choice, await measureAll(benchmark, choice)).tables;
  return Object.fromEntries(table.rows.map((row) => [row.id, row.simulated]));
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

describe('the fork test', () => {
  test('pte_chain takes nearly twice the system time, and anon_vma no more than none', async () => {
    const size = PUBLISHED ? 'published' : 'quick';
    const { system_6, user_6 } = await rowsOf('fork-test', ['system_6', 'user_6'], size, {
      levels: 6,
    });
    expect(system_6.pte_chain / system_6.anon_vma).toSatisfy(near(1.9, 0.05));
    expect(system_6.anon_vma / system_6.none).toSatisfy(near(1, 0.01));
    expect(user_6.pte_chain / user_6.anon_vma).toSatisfy(near(1, 0.01));
  }, 300_000);

  test('if no process exits, level 8 is too much for pte_chain alone', async () => {
    const { alive_8 } = await rowsOf('fork-test', ['alive_8'], 'quick', {
      stay: 1,
      scale: PUBLISHED ? 1 : 64,
    });
    expect(alive_8).toEqual({ none: 256, pte_chain: PUBLISHED ? 223 : 181, anon_vma: 256 });
  }, 300_000);

  // If this fails, the disagreement has changed: rewrite the notes and docs/benchmarks.md.
  test.runIf(PUBLISHED)(
    'every design first fails at level 9, as its notes admit',
    async () => {
      expect(
        await rowsOf('fork-test', ['highest_level', 'alive_8', 'alive_9'], 'published'),
      ).toEqual({
        highest_level: { none: 8, pte_chain: 8, anon_vma: 8 },
        alive_8: { none: 256, pte_chain: 169, anon_vma: 256 },
        alive_9: { none: 477, pte_chain: 223, anon_vma: 477 },
      });
    },
    900_000,
  );
});

test('pte_chains fill low memory while most of high memory is free', async () => {
  const scale = PUBLISHED ? 1 : 64;
  const ids = ['processes', 'free_low', 'free_high'];
  const { processes, free_low, free_high } = await rowsOf('low-memory', ids, 'quick', { scale });
  // Directories do not shrink with the scale, so they leave a small machine room for fewer.
  expect(processes).toEqual({ pte_chain: PUBLISHED ? 180 : 150, object: 250 });
  // One more block for each page of the file would take 68 MiB.
  expect(free_low.pte_chain * scale).toBeLessThan(68);
  expect(free_low.object * scale).toBeGreaterThan(700);
  expect(free_high.pte_chain * scale).toBeGreaterThan(4096);
}, 300_000);

test('a thousand children cost 1001 visits a page, and 2 with the chain', async () => {
  const { whole, early } = await rowsOf(
    'thousand-children',
    ['whole', 'early'],
    'published',
    PUBLISHED ? {} : { pages: 1 },
  );
  expect(whole).toEqual({ pte_chain: 1, anonmm: 1001, anon_vma: 1001, chain: 2001 / 1001 });
  expect(early).toEqual({ pte_chain: 1, anonmm: 1, anon_vma: 501, chain: 1 });
}, 300_000);
