// What the two benchmarks of the free-area search claim. SIZE=published adds the slow check.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseBenchmark, resultsOf } from '../../lib/benchmark/index.ts';
import { compile, runScenario } from '../../lib/scenario/index.ts';
import { measureAll } from '../support/benchmark.ts';

const read = (name) => readFileSync(`lessons/benchmarks/${name}`, 'utf8');

/** The figures of those rows, by design, with no other run made. */
async function figures(id, ids, changed) {
  const whole = parseBenchmark(id, read(`${id}.yaml`), read);
  const rows = whole.tables.flatMap((table) => table.rows).filter((row) => ids.includes(row.id));
  const benchmark = { ...whole, charts: [], finding: undefined, tables: [{ rows }] };
  const choice = { size: 'published', changed };
  const [table] = resultsOf(benchmark, choice, await measureAll(benchmark, choice)).tables;
  return Object.fromEntries(table.rows.map((row) => [row.id, row.simulated]));
}

/** An address space as one letter a page, counted down from mmap_base. A hole has none. */
class Pages {
  rights = [];
  cache = 0;
  largestHole = 0;
  steps = 0;

  constructor(remembers) {
    this.remembers = remembers;
  }

  /** Linux 3.4's search. With no memory it is a first fit, which is what the tree must find. */
  map(size, letter) {
    if (!this.remembers || size <= this.largestHole) [this.cache, this.largestHole] = [0, 0];
    let at = this.cache;
    for (; ; this.steps++) {
      const blocker = at + this.rights.slice(at, at + size).findLastIndex(Boolean);
      if (blocker < at) break;
      let beyond = blocker;
      while (this.rights[beyond] === this.rights[blocker]) beyond++;
      this.largestHole = Math.max(this.largestHole, at + size - beyond);
      at = beyond;
    }
    // The try that fits is a step too, if there is any VMA above it to look at.
    if (this.rights.slice(0, at).some(Boolean)) this.steps++;
    for (let page = at; page < at + size; page++) this.rights[page] = letter;
    this.cache = at + size;
    return { at, size };
  }

  unmap({ at, size }) {
    this.rights.fill('', at, at + size);
    this.cache = Math.min(this.cache, this.rights.slice(0, at).findLastIndex(Boolean) + 1);
  }

  get vmas() {
    return this.rights.filter((it, page) => it && it !== this.rights[page - 1]).length;
  }
}

/** The loop as Red Hat wrote it: a walk along a list, with no arithmetic on indices. */
function plainLoop(design, { built, batch, holes, ceiling, purge, rounds }) {
  const pages = new Pages(design === 'linear');
  const sizes = [...Array(16).fill(1), 7, 7, 7, 7, 25];
  let live = [];
  function thin(most, first, between) {
    let [left, toPass] = [most, first];
    live = live.filter((mapping) => {
      if (left === 0 || toPass-- > 0) return true;
      pages.unmap(mapping);
      [left, toPass] = [left - 1, between];
      return false;
    });
  }

  for (let made = 0; made < built; made++) {
    live.push(pages.map(sizes[made % 21], 'r'));
    if (made % 11 === 0) pages.map(1, 'w');
  }
  let [gap, made] = [5, 0];
  return Array.from({ length: rounds }, (_, round) => {
    pages.steps = 0;
    for (let call = 0; call < batch; call++) live.push(pages.map(sizes[made++ % 21], 'r'));
    thin(holes, gap, gap);
    gap = gap > 20 ? 3 : gap + 3;
    if (live.length > ceiling) thin(purge, round + 1, Math.floor(gap / 2));
    return { vmas: pages.vmas, steps: pages.steps };
  });
}

test.each([
  ['linear', 0],
  ['linear', 400],
  ['gap_tree', 0],
  ['gap_tree', 400],
])('with %s and %i mappings to start with, the loop is the plain one', async (design, built) => {
  const given = { scale: 1, built, batch: 50, holes: 12, ceiling: 400, purge: 90, rounds: 24 };
  const overrides = Object.fromEntries(Object.entries(given).map(([key, it]) => [key, `${it}`]));
  const program = compile(read('fragmentation.scn'), { ...overrides, unmapped_area: design });
  const counters = (await runScenario(program, {})).report.samples.map((it) => it.counters);
  const rounds = counters.slice(1).map(({ nr_vmas, area_search_steps }, before) => ({
    vmas: nr_vmas,
    steps: area_search_steps - counters[before].area_search_steps,
  }));
  const compared = (all) => (design === 'linear' ? all : all.map(({ vmas }) => vmas));
  expect(compared(rounds)).toEqual(compared(plainLoop(design, given)));
});

test('the tree loses the best round, but wins the mean and the worst, and is steadier', async () => {
  const ids = ['minimum', 'mean', 'maximum', 'deviation'];
  const { minimum, ...rest } = await figures('fragmentation', ids, { rounds: 50 });
  expect(minimum.tree).toBeGreaterThan(1.1 * minimum.linear);
  for (const { linear, tree } of Object.values(rest)) expect(linear).toBeGreaterThan(2 * tree);
}, 30_000);

test.runIf(process.env.SIZE === 'published')(
  "over 1,000 rounds, the gain is within a factor of 2 of the mail's",
  async () => {
    const { mean } = await figures('fragmentation', ['mean'], {});
    expect(mean.linear / mean.tree / (294 / 38)).toSatisfy((it) => it > 0.5 && it < 2);
  },
  900_000,
);

test.each([10, 1000, 65_530])('%i VMAs cost that many steps, or their logarithm', async (vmas) => {
  const { worst, again } = await figures('search-steps', ['worst', 'again'], { vmas });
  // One step for each VMA in the way, and one for the place that fits.
  expect([worst.linear, again.linear]).toEqual([vmas + 1, 1]);
  // No path in a red-black tree is longer than this.
  expect(worst.tree).toBeLessThanOrEqual(2 * Math.log2(vmas + 1));
  expect(again.tree).toBe(worst.tree);
});
