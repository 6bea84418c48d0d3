// What the MAP_NOZERO benchmarks claim, at the quick size or less. SIZE=published runs the real size.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseBenchmark, resultsOf } from '../../lib/benchmark/index.ts';
import { measureAll } from '../support/benchmark.ts';

const read = (name) => readFileSync(`lessons/benchmarks/${name}`, 'utf8');
const load = (id) => parseBenchmark(id, read(`${id}.yaml`), read);
const [EBIZZY, BUILD, USERS, SMIFFY] = ['ebizzy', 'kernel-build', 'busy-users', 'smiffy'].map(load);
const size = process.env.SIZE ?? 'quick';
const TIMEOUT = 60_000;

/** The rows that need no runs of their own, and the place of clear_page in each design's profile. */
async function outcome(whole, changed = {}) {
  const rows = whole.tables.flatMap((it) => it.rows).filter(({ at }) => !Object.keys(at).length);
  const benchmark = { ...whole, charts: [], finding: undefined, tables: [{ rows }] };
  const choice = { size, changed };
  const { tables, profiles } = resultsOf(benchmark, choice, await measureAll(benchmark, choice));
  return {
    ...Object.fromEntries(tables[0].rows.map((row) => [row.id, row.simulated])),
    ranks: profiles[0]?.rankings.map(
      ({ functions }) => functions.find(({ name }) => name === 'clear_page').rank,
    ),
  };
}

const within = (low, high) => (it) => it >= low && it <= high;

test('each says that Linux never took the proposal', () => {
  for (const { summary, story, scenario } of [EBIZZY, BUILD, USERS, SMIFFY]) {
    for (const text of [summary, story, scenario]) expect(text).toContain('Linux never took');
  }
});

test(
  'ebizzy saves one clear for each fault, and clear_page falls far',
  async () => {
    const { gain, skipped, per_fault, ranks } = await outcome(EBIZZY);
    expect(gain.nozero).toSatisfy(within(20, 22));
    expect(skipped).toEqual({ plain: 0, nozero: expect.toSatisfy(within(99, 100)) });
    expect(per_fault.plain - per_fault.nozero).toSatisfy(within(885, 905));
    expect(ranks).toEqual([1, expect.toSatisfy(within(7, 12))]);
  },
  TIMEOUT,
);

test(
  "a build skips only the compiler's clears, so clear_page falls one place",
  async () => {
    const { gain, skipped, ranks } = await outcome(BUILD);
    expect(gain.nozero).toSatisfy(within(1.4, 1.6));
    // For each 8 pages of the compiler's, the assembler has 1 and the linker 0.1.
    expect(skipped).toEqual({ plain: 0, nozero: expect.toSatisfy(within(80, 800 / 9.1)) });
    expect(ranks).toEqual([1, 2]);
  },
  TIMEOUT,
);

test(
  'both gains rest on the assumed work',
  async () => {
    expect((await outcome(EBIZZY, { work: 0, duration: 20 })).gain.nozero).toBeGreaterThan(70);
    expect((await outcome(BUILD, { work: 0, files: 22 })).gain.nozero).toBeGreaterThan(25);
  },
  TIMEOUT,
);

test.each([2, 8])(
  'one in %i is right for long jobs, and wrong for short ones',
  async (users) => {
    const { chosen } = await outcome(USERS, { users });
    expect(chosen.long - 100 / users).toSatisfy(within(0, 2));
    expect(chosen.short).toBeGreaterThan(90);
  },
  TIMEOUT,
);

test(
  'two CPUs share one free list, which halves the luck of short jobs',
  async () => {
    expect((await outcome(USERS, { cores: 2 })).chosen.short).toSatisfy(within(45, 55));
  },
  TIMEOUT,
);

test(
  "smiffy gets others' frames, and sees their data only without the owner check",
  async () => {
    const { nonzero, secrets, taken, cleared, skipped, reclaimed } = await outcome(SMIFFY);
    expect([nonzero.checked, secrets.checked]).toEqual([0, 0]);
    expect(cleared.checked).toBeGreaterThan(taken.checked / 5);
    expect(skipped.checked).toBeGreaterThan(0);
    expect(reclaimed.checked).toBeGreaterThan(1000);
    expect(cleared.unchecked).toBe(0);
    // Both secrets and a file's pages turn up.
    expect(secrets.unchecked).toSatisfy(within(1, nonzero.unchecked - 1));
  },
  TIMEOUT,
);
