// The buddy allocator, slabs and huge pages, against cases worked by hand and a brute-force model.
import { expect, test } from 'vitest';
import { Random } from '../../lib/exercise/random.ts';
import { compile, runScenario } from '../../lib/scenario/index.ts';

const reportOf = async (text) =>
  (await runScenario(compile(text), { state: true, check: true })).report;
const machineAfter = async (text) => (await runScenario(compile(text))).machine;
const HUGE =
  'set arch x86-64\nset ram 16M\nset thp always\nspawn p\np: mmap h 4M rw at=0x40000000\n';

/** Counts the largest aligned runs of free frames, which is all that the free lists may hold. */
function buddyinfoOf(used) {
  const counts = Array(11).fill(0);
  const visit = (first, order) => {
    if (first + 2 ** order <= used.length && !used.slice(first, first + 2 ** order).includes(true))
      counts[order]++;
    else if (order > 0)
      for (const half of [first, first + 2 ** (order - 1)]) visit(half, order - 1);
  };
  for (let first = 0; first < used.length; first += 1024) visit(first, 10);
  return counts;
}

test.each([40, 700, 5000])(
  'in %i frames, blocks are aligned and apart, and all are joined that can be',
  async (frames) => {
    const random = new Random(`buddy-${frames}`);
    const lines = Array.from({ length: 300 }, () => [
      random.between(0, 30),
      random.between(1, 2 ** random.between(0, 10)),
    ]).map(([name, size]) => ({ name: `b${name}`, size, frees: random.oneIn(3) }));
    const text = `set ram ${frames}p\nset allocator buddy\n${lines.map(({ name, size, frees }) => (frees ? `free_pages ${name}` : `alloc_pages ${name} ${size}p`)).join('\n')}`;
    const [used, held] = [Array.from({ length: frames }, (_, pfn) => pfn === 0), new Map()];
    for (const [at, { status, physical }] of (await reportOf(text)).results.entries()) {
      const { name, size, frees } = lines[at];
      const order = Math.ceil(Math.log2(size));
      const fits = buddyinfoOf(used).slice(order).some(Boolean);
      expect(status).toBe(frees !== held.has(name) ? 'EINVAL' : frees || fits ? 'ok' : 'ENOMEM');
      if (status !== 'ok') continue;
      const [first, count] = held.get(name) ?? [Number(physical) / 4096, 2 ** order];
      expect([first % count, used.slice(first, first + count).includes(!frees)]).toEqual([
        0,
        false,
      ]);
      used.fill(!frees, first, first + count);
      if (frees) held.delete(name);
      else held.set(name, [first, count]);
    }
    expect((await machineAfter(text)).buddyinfo()).toEqual(buddyinfoOf(used));
  },
);

test('one VMA keeps its slab, and a freed slot is used before a new frame', async () => {
  const made = 'set arch x86-64\nspawn p\nrepeat 53 as i\n p: mmap m{i} 1p r shared\nend\n';
  const inUse = async (text) => {
    const machine = await machineAfter(made + text);
    return machine.slabs(machine.caches()[0], 9).map(({ inuse }) => inuse);
  };
  // 4,096 bytes hold 26 of 152.
  expect(await inUse('')).toEqual([26, 26, 1]);
  expect(await inUse('repeat 25 as i\n p: munmap m{i}\nend')).toEqual([1, 26, 1]);
  expect(await inUse('repeat 26 as i\n p: munmap m{i}\nend')).toEqual([26, 1]);
  expect(await inUse('p: munmap m52\np: munmap m3\np: mmap n 1p r shared')).toEqual([26, 26]);
});

test('a huge page takes one entry of the TLB', async () => {
  const { counters } = await reportOf(`${HUGE}p: write h\np: read h`);
  // Each of the two misses once before its fault, and once after.
  expect(counters).toMatchObject({ pgfault: 2, thp_fault_alloc: 2, tlb_misses: 4 });
});

test('with much free and no block of 2 MiB, a fault falls back to a small page', async () => {
  const spoil =
    'repeat 15 as i\n alloc_pages a{i} 1M\nend\nrepeat 7 as i\n free_pages a{2 * i + 1}\nend\n';
  const { counters, processes } = await reportOf(`${HUGE}${spoil}p: write h[0] 5`);
  expect(counters).toMatchObject({ thp_fault_alloc: 0, thp_fault_fallback: 1 });
  expect(counters.nr_free_pages).toBeGreaterThan(7 * 256);
  expect(processes.p.rss).toBe(4096);
});

test('a huge page is split before it is swapped out, and every value comes back', async () => {
  const { counters, results } = await reportOf(
    `${HUGE}p: write h 3\np: write h[700] 9\nreclaim all\np: read h[699:702]`,
  );
  expect(counters).toMatchObject({ thp_split_page: 2, thp_split_pmd: 2, pswpout: 1024 });
  expect(results.at(-1)).toMatchObject({ values: [3, 9, 3], major_faults: 3 });
});

test.each([
  [
    'set arch i386\nset thp always',
    'huge pages need arch x86-64 or arm64, and this machine has i386',
  ],
  ['alloc_pages a 4p', 'allocator buddy'],
])('%s is refused, with the cause', async (text, cause) => {
  await expect((async () => reportOf(text))()).rejects.toThrow(cause);
});
