// What the benchmarks' notes claim. With SIZE=published, the slow ones run at their real size.
import { describe, expect, test } from 'vitest';
import { jobsOfFinding, parseChoice, resultsOf } from '../../lib/benchmark/index.ts';
import { measureAll, ourBenchmark } from '../support/benchmark.ts';
import { EPISODES } from '../support/course.ts';

/** The simulated figures of the first table, by row and design. The sweeps are left out. */
async function outcome(id, size, given = {}) {
  const benchmark = { ...ourBenchmark(id), charts: [], finding: undefined };
  const choice = parseChoice(benchmark, size, given);
  const [{ rows }] = resultsOf(benchmark, choice, await measureAll(benchmark, choice)).tables;
  return Object.fromEntries(rows.map((row) => [row.id, row.simulated]));
}

const PUBLISHED = process.env.SIZE === 'published';

/** Only those rows, so that no other row's runs are made. `changed` may hold any parameter. */
async function rowsOf(id, ids, size, changed = {}) {
  const whole = ourBenchmark(id);
  const rows = whole.tables.flatMap((table) => table.rows).filter((row) => ids.includes(row.id));
  const benchmark = { ...whole, charts: [], finding: undefined, tables: [{ rows }] };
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
    // The shell's own pages do not shrink with the scale.
    expect(figures.deactivated[design] * scale).toSatisfy(near(774_000, PUBLISHED ? 0.01 : 0.03));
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

// If this fails, the fit or the disagreement has changed: rewrite its words and docs/benchmarks.md.
test('the tight desktop matches the figures that it was fitted to, and misses the gain', async () => {
  const fitted = ourBenchmark('tight-desktop').tables.find(({ id }) => id === 'fitted').rows;
  const figures = await rowsOf(
    'tight-desktop',
    fitted.map(({ id }) => id),
    PUBLISHED ? 'published' : 'quick',
  );
  for (const { id, published } of fitted)
    expect(figures[id].off, id).toSatisfy(near(published.off, 0.3));
  expect(figures.faults.on / figures.faults.off).toSatisfy(near(0.975, 0.015));
}, 300_000);

// Each has its reason written for this verdict.
test.each([
  ['file-server', 'agrees'],
  ['ebizzy', 'direction'],
  ['kernel-build', 'direction'],
  ['busy-users', 'differs'],
  ['smiffy', 'agrees'],
  ['search-steps', 'direction'],
  ['thousand-children', 'agrees'],
  ['low-memory', 'direction'],
  ['tight-desktop', 'differs'],
  ['fork-test', 'direction'],
  ['fragmentation', 'direction'],
  ['aim7', 'direction'],
  ['huge-pages', 'direction'],
])(
  'at the quick size, the verdict of %s is %s',
  async (id, verdict) => {
    const benchmark = ourBenchmark(id);
    const choice = { size: 'quick', changed: {} };
    const { outcome } = resultsOf(
      benchmark,
      choice,
      await measureAll(benchmark, choice, { jobs: jobsOfFinding(benchmark, choice) }),
    );
    expect(outcome.verdict).toBe(verdict);
    expect(Object.keys(benchmark.finding.why)).toEqual([verdict]);
    expect(EPISODES.map((it) => it.id)).toContain(benchmark.lesson);
  },
  120_000,
);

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
        alive_9: { none: 477, pte_chain: 223, anon_vma: 480 },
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
