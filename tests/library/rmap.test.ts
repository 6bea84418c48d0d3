import { describe, expect, test } from 'vitest';
import { compile, runScenario } from '../../lib/scenario/index.ts';
import { complaint, eventsOf, run } from '../support/run.ts';

const DESIGNS = ['anon_vma_chain', 'anon_vma', 'anonmm', 'pte_chain', 'none'];
const ONE_PAGE = 'spawn p\np: mmap h 1p rw at=0x40000000\np: write h 7\n';
const forks = (count) => `repeat ${count} as i\np: fork c{i}\nend\n`;

async function sound(text, settings = {}) {
  const report = await run(text, settings);
  expect(report.failures).toEqual([]);
  return report;
}

/** How much each counter grew over the last lines. */
async function growth(before, lines, settings) {
  const { samples, counters } = await sound(`${before}sample\n${lines}`, settings);
  return Object.fromEntries(
    Object.entries(counters).map(([name, value]) => [name, value - samples[0].counters[name]]),
  );
}

const anonVmaOf = ({ processes }, name) => Object.values(processes[name].pages)[0].anon_vma;
const chainOf = ({ processes }, name) => processes[name].vmas[0].anon_vma_chain;

test('the era follows the design unless it is given', async () => {
  const eras = await Promise.all(
    [{}, { rmap: 'anonmm' }, { rmap: 'anonmm', era: '6.1' }].map(
      async (it) => (await runScenario(compile('', it))).report.settings.era,
    ),
  );
  expect(eras).toEqual(['6.1', '2004', '6.1']);
  expect(await complaint('set cache_line 48')).toBe(
    '1:16: expected 128, 64 or 32 for cache_line, not 48',
  );
});

describe('none', () => {
  test('three entries for one page take three drops and one slot, and only the third frees it', async () => {
    const text = `set rmap none\nset swap_cluster_max 1\n${ONE_PAGE}${forks(2)}reclaim 1p`;
    const events = await eventsOf(text, ['pte_evict', 'page_written', 'frame_free']);
    expect(events.map(({ kind, frame }) => [kind, frame.mapcount])).toEqual([
      ['pte_evict', 2],
      ['pte_evict', 1],
      ['pte_evict', 0],
      ['page_written', 0],
      ['frame_free', 0],
    ]);
    expect((await sound(text)).counters).toMatchObject({
      pswpout: 1,
      rmap_visits: 0,
      rmap_bytes: 0,
    });
  });

  test('each sweep goes on from where the last one stopped', async () => {
    const text =
      'set rmap none\nset swap_cluster_max 2\nfile f 6p\nspawn p\np: mmap m 6p r file=f\np: read m\np: fork c\np: exit\nreclaim 2p';
    const drops = await eventsOf(text, ['swap_out', 'pte_evict']);
    expect(drops.slice(0, 3).map(({ kind }) => kind)).toEqual([
      'swap_out',
      'pte_evict',
      'pte_evict',
    ]);
    const order = drops.flatMap(({ address }) => (address === undefined ? [] : [address]));
    expect(order).toEqual(order.toSorted((a, b) => Number(a - b)));
  });

  test("finding one page's mappers reads every table of every process", async () => {
    const settings = { rmap: 'none', rmap_early_exit: 'off' };
    const stranger = 'spawn q\nq: mmap x 100p rw at=0x40000000\nq: write x\n';
    expect(await growth(ONE_PAGE + stranger, 'p: rmap h', settings)).toMatchObject({
      rmap_visits: 2,
      ptes_scanned: 101,
    });
  });
});

describe('pte_chain', () => {
  const SEVEN = { rmap: 'pte_chain', arch: 'i386', cache_line: '32' };

  test.each([
    [1, 0],
    [2, 1],
    [7, 1],
    [8, 2],
    [15, 3],
  ])('%i mappers use %i blocks of seven', async (mappers, blocks) => {
    expect((await sound(ONE_PAGE + forks(mappers - 1), SEVEN)).counters.rmap_bytes).toBe(
      blocks * 32,
    );
  });

  test('removing the oldest of 8 takes 8 comparisons, and frees a block', async () => {
    expect(await growth(ONE_PAGE + forks(7), 'p: exit', SEVEN)).toMatchObject({
      pte_chain_compares: 8,
      rmap_bytes: -32,
    });
  });

  test.each([
    ['i386', 'on', [7, 15, 31]],
    ['i386-pae', 'off', [7, 15, 31]],
    ['i386-pae', 'on', [3, 7, 15]],
  ])('%s with highpte %s has %j slots a block', async (arch, highpte, slots) => {
    for (const [index, cache_line] of ['32', '64', '128'].entries()) {
      const { machine } = await runScenario(
        compile(ONE_PAGE, { rmap: 'pte_chain', arch, highpte, cache_line }),
      );
      expect(machine.rmap(machine.lru('active_anon')[0].pfn).slots).toBe(slots[index]);
    }
  });

  test('a chain of one goes back to a direct pointer only when a scan visits it', async () => {
    await sound(
      `${ONE_PAGE}p: fork c\nc: exit\np: rmap h\nexpect rmap_bytes == 32\nreclaim 1p\nexpect rmap_bytes == 0`,
      SEVEN,
    );
  });

  test('a walk never tries a wrong place', async () => {
    const text = `${ONE_PAGE}${forks(9)}c3: write h\n`;
    expect(
      (await growth(text, 'p: rmap h\nc3: rmap h', { ...SEVEN, rmap_early_exit: 'off' }))
        .rmap_visits,
    ).toBe(9 + 1);
  });

  test('a fork that finds no block is undone', async () => {
    // The top table, a VMA and a last-level table come first.
    const { results, counters } = await sound(`${ONE_PAGE}fail 4\np: fork c\np: read h`, SEVEN);
    expect(results.slice(-2)).toMatchObject([{ status: 'ENOMEM' }, { values: [7] }]);
    expect(counters).toMatchObject({ rmap_bytes: 0, failed_forks: 1, nr_processes: 1 });
  });
});

describe('low memory', () => {
  const PAE = { arch: 'i386-pae', ram: '8G', rmap: 'anon_vma' };

  test('struct pages, slab and page tables are charged to 896 MiB', async () => {
    const left = async (highpte) =>
      (await sound(ONE_PAGE, { ...PAE, highpte })).counters.nr_free_low;
    // 8 GiB needs 64 MiB of struct pages. Then three tables, and a frame each for a VMA and an anon_vma.
    expect([await left('off'), await left('on')]).toEqual([
      (896 - 64) * 256 - 5,
      (896 - 64) * 256 - 4,
    ]);
  });

  test('a scenario may shrink it, to show it filling on a small machine', async () => {
    const { counters } = await sound(ONE_PAGE, { ...PAE, low_memory: '65M' });
    expect(counters.nr_free_low).toBe(256 - 5);
  });

  test('when it runs out a fork fails, though high memory is free', async () => {
    const text = `spawn p\np: mmap h 2G rw\nrepeat 1024 as i\np: read h[{i * 512}]\nend\n${forks(100)}`;
    const { report } = await runScenario(compile(text, { ...PAE, ram: '64G', rmap: 'anon_vma' }));
    // 384 MiB is left, and each process takes 1024 tables and four above them.
    expect(report.counters).toMatchObject({
      peak_processes: 96,
      nr_processes: 95,
      failed_forks: 6,
      oom_kills: 0,
    });
  });
});

describe('files', () => {
  const HUNDRED =
    'file f 200p\nspawn p\nrepeat 100 as i\np: mmap m{i} 1p r file=f offset={2 * i}p\nend\np: read m99\n';

  test.each([
    ['list', 100],
    ['prio_tree', 1],
    ['interval_tree', 1],
  ])('of 100 disjoint VMAs, %s visits %i', async (file_rmap, visits) => {
    expect(
      (await growth(HUNDRED, 'p: rmap m99', { file_rmap, rmap_early_exit: 'off' })).rmap_visits,
    ).toBe(visits);
  });

  test('both trees yield just the VMAs that cover a page, however they overlap and leave', async () => {
    const lines = `file f 300p\nspawn p\np: mmap all 300p r file=f\np: read all
repeat 400\nlet slot {random(40)}\np: mmap m {1 + random(60)}p r file=f offset={random(240)}p at={0x10000000 + slot * 0x100000}\nend\n`;
    for (const file_rmap of ['prio_tree', 'interval_tree']) {
      const settings = { file_rmap, rmap_early_exit: 'off' };
      const { processes } = await sound(lines, settings);
      const pages = processes.p.vmas.reduce(
        (sum, { start, end }) => sum + (Number(end) - Number(start)) / 4096,
        0,
      );
      expect((await growth(lines, 'p: rmap all', settings)).rmap_visits).toBe(pages);
    }
  });

  test('in a priority tree, identical ranges share a node', async () => {
    const text = `file f 4p\nspawn p\np: mmap m 4p r file=f\np: read m[0]\n${forks(20)}`;
    const { machine } = await runScenario(compile(text, { file_rmap: 'prio_tree' }));
    expect(machine.rmap(machine.lru('inactive_file')[0].pfn).tree).toMatchObject([
      { sharers: 21, first: 0n, last: 3n },
    ]);
  });
});

describe('remap_file_pages', () => {
  const SWAPPED =
    'file f 8p\nspawn p\np: mmap m 3p rw shared file=f\np: remap_file_pages m[1] 6p\n';

  test.each(DESIGNS)(
    'with %s the order survives eviction, fork, mremap and dontneed',
    async (rmap) => {
      const { results } = await sound(
        `${SWAPPED}p: expect vmas == 1\np: write m[1] 70\nreclaim all\nexpect nr_file_pages == 0\np: fork c\nc: mremap m m 3p at=0x20000000\nc: read m\nc: madvise m dontneed\nc: read m\np: truncate f 4p\nc: read m`,
        { rmap, era: '2004' },
      );
      expect(results.flatMap(({ values }) => (values ? [values] : []))).toEqual([
        [1, 70, 3],
        [1, 70, 3],
        [1],
      ]);
    },
  );

  test('in 6.1 it only makes ordinary VMAs', async () => {
    const { results } = await sound(`${SWAPPED}p: expect vmas == 3\np: read m`);
    expect(results.at(-1).values).toEqual([1, 7, 3]);
  });

  test('it refuses a private mapping', async () => {
    await sound(`${ONE_PAGE}p: remap_file_pages h 0\nexpect status == EINVAL`);
  });

  test('a walk cannot find the page, so reclaim sweeps, and drops others too', async () => {
    const text = `set rmap anon_vma\nset swap 0\nset swap_cluster_max 1\n${SWAPPED}p: read m[1]\np: read m\np: rmap m[1]\nreclaim 1p`;
    const events = await eventsOf(text, ['rmap_done', 'pte_swept', 'pte_evict']);
    expect(events[0]).toMatchObject({ visits: 0, hits: 0 });
    // The first pass only ages. The cluster is then dropped whole, whichever page was wanted.
    expect(events.slice(1).map(({ kind, frame }) => `${kind} ${frame.index}`)).toEqual([
      'pte_swept 0',
      'pte_swept 6',
      'pte_swept 2',
      'pte_evict 0',
      'pte_evict 6',
      'pte_evict 2',
    ]);
  });
});

describe('mremap of shared pages', () => {
  const SHARED = 'spawn p\np: mmap h 4p rw at=0x40000000\np: write h 7\np: fork c\n';
  const MOVE = 'c: mremap h h 4p at=0x50000000\n';

  test.each([
    ['anonmm', 4],
    ['anon_vma', 0],
    ['anon_vma_chain', 0],
    ['pte_chain', 0],
    ['none', 0],
  ])('%s copies %i', async (rmap, copies) => {
    const { counters } = await sound(`${SHARED}${MOVE}c: expect value h == 7`, { rmap });
    expect(counters.cow_copies).toBe(copies);
  });

  test('with anon_vma, index 0x40002 leads to 0x50002000 in the child', async () => {
    const visits = await eventsOf(`set rmap anon_vma\n${SHARED}${MOVE}p: rmap h[2]`, [
      'rmap_visit',
    ]);
    expect(visits.map(({ frame, address, hit }) => [frame.index, address, hit])).toEqual([
      [0x40002n, 0x40002000n, true],
      [0x40002n, 0x50002000n, true],
    ]);
  });

  test('anonmm moves an unshared page free, and copies at swap-in where the addresses clash', async () => {
    await sound(`${SHARED}p: exit\n${MOVE}expect cow_copies == 0`, { rmap: 'anonmm' });
    await sound(
      `${SHARED}reclaim all\n${MOVE}p: read h\nexpect cow_copies == 0\nc: read h\nexpect cow_copies == 4\nc: expect value h == 7`,
      { rmap: 'anonmm' },
    );
  });
});

test("a page keeps a dead process's anonmm until a scan moves it, and exec starts a new family", async () => {
  const settings = { rmap: 'anonmm', arch: 'i386', rmap_early_exit: 'off' };
  await sound(
    `spawn p\np: fork a\na: mmap h 1p rw\na: write h\na: fork b\na: exit\nexpect rmap_bytes == 72\nreclaim 1p\nexpect rmap_bytes == 48`,
    settings,
  );
  const family = `${ONE_PAGE}${forks(3)}c0: exec\nc0: mmap x 1p rw\nc0: write x\nc1: munmap h\n`;
  // c0 has left, and c1 maps nothing, so it is passed over.
  expect((await growth(family, 'p: rmap h', settings)).rmap_visits).toBe(2);
});

describe('anon_vmas through the eras', () => {
  const GENERATIONS = 'spawn p\np: mmap h 3p rw\np: write h\np: fork c\nc: fork g\n';
  const I386 = { arch: 'i386' };

  test('three generations are one list of three in 2004', async () => {
    const report = await sound(GENERATIONS, { ...I386, rmap: 'anon_vma' });
    expect(['p', 'c', 'g'].map((name) => chainOf(report, name))).toEqual([[1], [1], [1]]);
    expect(report.counters.rmap_bytes).toBe(12 + 3 * 12);
  });

  test('in 2.6.34 they are three lists with 6 links, and an mprotect makes that 12', async () => {
    await sound(
      `${GENERATIONS}expect rmap_bytes == {3 * 12 + 6 * 24}\ng: mprotect h[1] r\nexpect rmap_bytes == {3 * 12 + 12 * 24}`,
      { ...I386, era: '2.6.34' },
    );
  });

  test.each([
    ['2.6.34', 'c'],
    ['2.6.34-rc1', 'p'],
  ])("in %s, a page reused on write ends in %s's anon_vma", async (era, owner) => {
    const report = await sound(`${ONE_PAGE}p: fork c\np: write h\nc: write h`, { era });
    expect(report.counters).toMatchObject({ pgfault: 3, cow_copies: 1 });
    expect(anonVmaOf(report, 'c')).toBe(report.processes[owner].vmas[0].anon_vma);
  });

  describe('a shared page that the child swaps in', () => {
    const BUG = `${ONE_PAGE}p: fork c\nreclaim all\nc: read h\np: read h\nc: exit\n`;

    test("is the parent's in 2.6.34", async () => {
      const report = await sound(BUG, { era: '2.6.34' });
      expect(anonVmaOf(report, 'p')).toBe(chainOf(report, 'p')[0]);
    });

    test('is lost in the first commit: the checker says so, and the simulator carries on', async () => {
      const { failures, results, counters } = await run(
        `${BUG}p: expect mapcount h == 1\np: rmap h\nreclaim all\nreclaim 1p\np: read h\np: exit\nspawn q`,
        { era: '2.6.34-rc1' },
      );
      expect(failures.slice(0, 2)).toMatchObject([
        { line: 7, message: expect.stringContaining('does not list a VMA that maps it') },
        { line: 8, message: expect.stringContaining('an anon_vma that has been freed') },
      ]);
      expect(Math.max(...failures.map(({ line }) => line))).toBe(13);
      expect([results.at(-3).values, counters.nr_anon_pages]).toEqual([[7], 0]);
    });
  });

  test.each([
    [{ era: '2.6.34' }, 9],
    [{ anon_vma_reuse: 'off' }, 9],
    [{}, 3],
  ])('with %j, forking and exiting 8 times leaves %i links', async (settings, links) => {
    const text =
      'spawn p0\np0: mmap h 1p rw\np0: write h\nrepeat 8 as i\np{i}: fork p{i + 1}\np{i}: exit\nend';
    expect(chainOf(await sound(text, settings), 'p8')).toHaveLength(links);
  });

  test.each([
    ['2.6.34', [2, 1]],
    ['6.1', [1, 2]],
  ])('in %s, filling a hole between two anon_vmas leaves VMAs of %j pages', async (era, sizes) => {
    const text = `${ONE_PAGE}p: mmap b 1p rw at=0x40002000\np: write b\np: mmap gap 1p rw at=0x40001000`;
    const { vmas } = (await sound(text, { era })).processes.p;
    expect(vmas.map(({ start, end }) => (Number(end) - Number(start)) / 4096)).toEqual(sizes);
  });

  test.each([
    ['2.6.34', 1],
    ['6.1', 2],
  ])("in %s, a child's mmap beside an inherited VMA leaves %i", async (era, vmas) => {
    await sound(
      `${ONE_PAGE}p: fork c\nc: mmap more 1p rw at=0x40001000\nc: expect vmas == ${vmas}`,
      { era },
    );
  });

  test.each([
    ['2004', 2],
    ['2.6.34', 0],
  ])('in %s, fork copies %i entries of files', async (era, copied) => {
    const text = `file f 2p\nspawn p\np: mmap a 1p r file=f\np: mmap b 1p rw shared file=f offset=1p\np: read a\np: write b\np: fork c`;
    await sound(
      `${text}\nc: expect rss == ${copied}\np: write b 5\nexpect faults == 0\nc: expect value b == 5`,
      { era },
    );
  });
});

test.each([
  ['anon_vma', 'off', 21 * 21],
  ['anon_vma', 'on', (21 * 22) / 2],
  ['anon_vma_chain', 'off', 21 + 20],
  ['anon_vma_chain', 'on', 21],
])(
  'twenty children that each copied a page: %s with early exit %s makes %i visits',
  async (rmap, rmap_early_exit, visits) => {
    const text = `${ONE_PAGE}repeat 20 as i\np: fork c{i}\nc{i}: write h\nend\n`;
    const walks = 'p: rmap h\nrepeat 20 as i\nc{i}: rmap h\nend';
    expect((await growth(text, walks, { rmap, rmap_early_exit })).rmap_visits).toBe(visits);
  },
);
