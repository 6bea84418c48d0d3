// What the AIM7 benchmark claims, at its quick size. COSTS=all also halves and doubles every cost.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseBenchmark, parseChoice, resultsOf } from '../../lib/benchmark/index.ts';
import { COST_NAMES } from '../../wasm/index.ts';
import { measureAll } from '../support/benchmark.ts';

const read = (name) => readFileSync(`lessons/benchmarks/${name}`, 'utf8');
const AIM7 = parseBenchmark('aim7', read('aim7.yaml'), read);

/** The figures of both tables, by row, for one run. */
async function point(id, users, settings = {}) {
  const design = AIM7.designs.find((it) => it.id === id);
  const rows = AIM7.tables.flatMap((it) => it.rows).map((it) => ({ ...it, atLimit: undefined }));
  const benchmark = {
    ...AIM7,
    designs: [{ ...design, settings: { ...design.settings, ...settings } }],
    charts: [],
    finding: undefined,
    tables: [{ rows }],
  };
  const choice = { ...parseChoice(benchmark, 'quick', {}), changed: { users } };
  const [table] = resultsOf(benchmark, choice, await measureAll(benchmark, choice)).tables;
  return Object.fromEntries(table.rows.map((row) => [row.id, row.simulated[id]]));
}

function expectCollapse({ jobs, users, system, spinning }) {
  expect(jobs).toBeLessThan(users / 4);
  expect(system).toBeGreaterThan(85);
  expect(spinning).toBeGreaterThan(70);
}

function expectDiskBound({ jobs, users, system, io_wait }) {
  expect(jobs).toBeLessThan(users);
  expect(io_wait).toBeGreaterThan(50);
  expect(system).toBeLessThan(5);
}

test('one anon_vma keeps up until RAM is full, and then its walks stop every CPU', async () => {
  expect((await point('shared', 9500)).jobs).toBeGreaterThan(9500);
  const past = await point('shared', 10_000);
  expectCollapse(past);
  // A walk ends at the page's one mapper, on average halfway along 2,500 VMAs. The window has few walks.
  expect(past.visits).toBeGreaterThan(1000);
  expect(past.visits).toBeLessThan(2000);
}, 30_000);

test('chains go five times as far, and then wait for the disk', async () => {
  const before = await point('chains', 50_000);
  expect(before.jobs).toBeGreaterThan(50_000);
  expect(before.visits).toBeLessThan(2);
  expectDiskBound(await point('chains', 60_000));
}, 30_000);

const VARIED = COST_NAMES.flatMap((name) => [
  [name, '50'],
  [name, '200'],
]);

test.runIf(process.env.COSTS === 'all').each(VARIED)(
  'the shape survives %s at %s percent',
  async (vary_cost, vary_percent) => {
    // In the quick size's own window, the moment at which the queues form sways the shares.
    const varied = { vary_cost, vary_percent, window: '1000' };
    // This one needs a machine twice the size.
    const shortWalks = vary_cost === 'rmap_visit' && vary_percent === '50';
    const larger = shortWalks ? { share: '2', memory: '1296' } : {};
    const shared = await point('shared', 11_000, { ...varied, ...larger });
    const spared = await point('chains', 11_000, varied);
    // Four times the usual job, so that a disk of twice the speed is full too.
    const chains = await point('chains', 36_000, { ...varied, job: '64', kept: '1' });
    console.log(JSON.stringify({ ...varied, shared, chains }));
    expectCollapse(shared);
    expect(spared.jobs).toBeGreaterThan(11_000);
    expectDiskBound(chains);
  },
  120_000,
);
