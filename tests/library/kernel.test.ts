// What the recordings cannot show: counters, walks, limits and settings, each worked by hand.
import { expect, test } from 'vitest';
import { complaint, run } from '../support/run.ts';
import { sampleScenarios } from '../support/scenarios.ts';

const PARENT = 'spawn p\np: mmap h 4p rw at=0x10000000\np: write h 7\n';
const statuses = ({ results }) => results.map(({ status }) => status);

test('of two writers to a shared page, the first copies and the second reuses', async () => {
  const { counters } = await run(`${PARENT}p: fork c\np: write h[0]\nc: write h[0]`);
  expect(counters).toMatchObject({ pgfault: 6, cow_copies: 1, cow_reuses: 1, pages_cleared: 4 });
});

test('leaving the zero page clears a frame and is not a copy', async () => {
  const { counters } = await run('spawn p\np: mmap h 1p rw\np: read h\np: write h');
  expect(counters).toMatchObject({ pgfault: 2, cow_copies: 0, pages_cleared: 1, nr_anon_pages: 1 });
});

test('touch ends sharing and keeps the value', async () => {
  const { counters, results } = await run(`${PARENT}p: fork c\nc: touch h[1]\nc: read h[1]`);
  expect(counters.cow_copies).toBe(1);
  expect(results.at(-1).values).toEqual([7]);
});

test('three generations hold three anon_vmas and six links, in emulated RAM', async () => {
  const { counters } = await run(`${PARENT}p: fork c\nc: fork g`);
  expect(counters.rmap_bytes).toBe(3 * 96 + 6 * 64);
  // The zero page, 4 pages, 4 tables a process, and a frame for each of three caches.
  expect(counters.nr_free_pages).toBe(16384 - 1 - 4 - 12 - 3);
});

test.each([
  ['on', [2, 3, 3, 3, 3, 3, 3, 3]],
  ['off', [2, 3, 4, 5, 6, 7, 8, 9]],
])('with anon_vma_reuse %s, forking and exiting gives chains of %j', async (reuse, lengths) => {
  for (const [index, length] of lengths.entries()) {
    const text = `spawn g0\ng0: mmap h 1p rw\ng0: write h\nrepeat ${index + 1} as i\ng{i}: fork g{i+1}\ng{i}: exit\nend`;
    const { processes } = await run(text, { anon_vma_reuse: reuse });
    expect(processes[`g${index + 1}`].vmas[0].anon_vma_chain).toHaveLength(length);
  }
});

test.each([
  ['off', 4 * 21 + 20 * 4],
  ['on', 4 + 20 * 4],
])(
  'with rmap_early_exit %s, walking every page of 21 processes takes %i visits',
  async (exit, visits) => {
    const text = `${PARENT}repeat 20 as i\np: fork c{i}\nc{i}: write h\nc{i}: rmap h\nend\np: rmap h`;
    expect((await run(text, { rmap_early_exit: exit })).counters.rmap_visits).toBe(visits);
  },
);

test('a walk passes over pieces that do not cover its page, and changes nothing', async () => {
  const split = `${PARENT}p: munmap h[1]\np: fork c\n`;
  const [before, after] = [
    await run(split),
    await run(`${split}c: rmap h[3]`, { rmap_early_exit: 'off' }),
  ];
  expect(after.counters).toEqual({ ...before.counters, rmap_visits: 2 });
  expect(after.processes).toEqual(before.processes);
});

test('the TLB answers repeated accesses until a context switch', async () => {
  const hits = async (text) => (await run(text)).counters.tlb_hits;
  expect(await hits(`${PARENT}p: read h`)).toBe(4);
  expect(await hits(`${PARENT}spawn q\nq: mmap x 1p r\np: read h`)).toBe(0);
});

test('a bad access stops at its page, counts no fault, and the process lives on', async () => {
  const { results } = await run(`${PARENT}p: read h[2:6]\np: mmap r 1p r\np: write r\np: read r`);
  expect(results[3]).toEqual({
    line: 4,
    status: 'SIGSEGV',
    faults: 0,
    major_faults: 0,
    values: [7, 7],
  });
  expect(results[5]).toMatchObject({ status: 'SIGSEGV', faults: 0 });
  expect(results[6]).toMatchObject({ status: 'ok', faults: 1, values: [0] });
});

test.each([
  ['p: mmap x 0 rw', 'EINVAL'],
  ['p: mmap x 1p rw at=0x10000123', 'EINVAL'],
  ['p: mmap x 1p rw at=0x0', 'EPERM'],
  ['p: mmap x 2p rw at=0x7fffffffe000', 'ENOMEM'],
  ['p: mmap x 131072G rw', 'ENOMEM'],
  ['p: munmap h[2:2]', 'EINVAL'],
  ['p: munmap h[40000000000]', 'EINVAL'],
  ['p: munmap h[100]', 'ok'],
  ['p: madvise h[2:9] dontneed', 'ENOMEM'],
  ['p: read h[68719476736]', 'SIGSEGV'],
])('%s gives %s', async (line, status) => {
  expect(statuses(await run(PARENT + line)).at(-1)).toBe(status);
});

test('a failed mmap leaves its name as it was', async () => {
  expect((await run(`${PARENT}p: mmap h 0 rw\np: read h[0]`)).results.at(-1).values).toEqual([7]);
});

test.each([
  ['hint=0x20000fff', {}, '0x20000000'],
  ['hint=0x10003000', {}, '0x7ffff7ffd000'],
  ['', { layout: 'bottomup' }, '0x2aaaaaaab000'],
])('two pages with "%s" and %j land at %s', async (option, settings, address) => {
  expect((await run(`${PARENT}p: mmap x 4097 rw ${option}`, settings)).results.at(-1).address).toBe(
    address,
  );
});

test('max_map_count lets mmap go one over, and refuses a hole at the limit', async () => {
  const text = `${PARENT}p: mmap a 1p r\np: munmap h[1]\np: mmap b 1p rx\np: mmap c 1p r\np: munmap h[0]`;
  expect(statuses(await run(text, { max_map_count: '2' })).slice(3)).toEqual([
    'ok',
    'ENOMEM',
    'ok',
    'ENOMEM',
    'ok',
  ]);
});

test('after a failed fork, the child and its descendants give ESRCH', async () => {
  const report = await run(
    `set ram 52K\nset swap 0\n${PARENT.replace('spawn p', 'spawn p oom_disable')}p: fork c\nc: write h\nc: fork g\ng: exit`,
  );
  expect(statuses(report).slice(3)).toEqual(['ENOMEM', 'ESRCH', 'ESRCH', 'ESRCH']);
  expect(Object.keys(report.processes)).toEqual(['p']);
  expect(report.failures).toEqual([]);
});

test('reserved RAM is not free', async () => {
  expect((await run('set ram 1M\nset reserved 256K')).counters.nr_free_pages).toBe(191);
});

test.each([
  ['x86-64', 'SIGSEGV'],
  ['i386', 'ok'],
  ['i386-pae', 'SIGSEGV'],
  ['armv7', 'SIGSEGV'],
  ['arm64', 'SIGSEGV'],
  ['mips32', 'SIGSEGV'],
  ['riscv64', 'SIGSEGV'],
])('on %s, running data gives %s until mprotect allows it', async (arch, status) => {
  const report = await run(`${PARENT}p: fetch h\np: mprotect h rx\np: fetch h`, { arch });
  expect(statuses(report).slice(3)).toEqual([status, 'ok', 'ok']);
});

test.each([
  ['x86-64', 0],
  ['armv7', 4],
  ['mips32', 4],
  ['riscv64', 4],
])('on %s, %i translations outlive a context switch', async (arch, hits) => {
  expect(
    (await run(`${PARENT}spawn q\nq: mmap x 1p r\np: read h`, { arch })).counters.tlb_hits,
  ).toBe(hits);
});

test("a child's first read is no page fault on MIPS, whose handlers mark the entry", async () => {
  const { results, processes } = await run(`${PARENT}p: fork c\nc: read h[0]`, { arch: 'mips32' });
  expect(results.at(-1).faults).toBe(0);
  expect(Object.values(processes.c.pages).map(({ pte }) => pte.slice(-3))).toEqual([
    '69d',
    '619',
    '619',
    '619',
  ]);
});

test('pread fills the page cache as far as the file goes, and a later fault is minor', async () => {
  const text =
    'file f 3p\nspawn p\np: pread f 4100 1G\nexpect nr_file_pages == 2\np: mmap m 3p r file=f\np: read m';
  const { results, failures } = await run(text);
  expect(failures).toEqual([]);
  expect(results.at(-1)).toMatchObject({ faults: 3, major_faults: 1, values: [1, 2, 3] });
});

test('a page that was only read since it came back is evicted without a write', async () => {
  const { counters, failures } = await run(
    `${PARENT}reclaim all\np: read h[0]\np: write h[1] 8\nreclaim all\np: expect value h[0] == 7\np: expect value h[1] == 8`,
  );
  expect(failures).toEqual([]);
  expect(counters).toMatchObject({
    pswpout: 5,
    pswpin: 2,
    pgmajfault: 2,
    pgsteal: 6,
    nr_anon_pages: 0,
  });
});

test('pages stay in RAM when swap is full', async () => {
  expect((await run(`${PARENT}reclaim all`, { swap: '12K' })).counters.nr_anon_pages).toBe(2);
});

test('random work on every format breaks no invariant', async () => {
  for (const text of sampleScenarios(400)) expect((await run(text)).failures, text).toEqual([]);
});

test('brk grows one VMA, is inherited, shrinks, and keeps a page away from the next mapping', async () => {
  const text = `spawn p\np: brk h 1\np: write h 7\np: fork c\np: brk h 3p\np: expect vmas == 1\nc: brk h 0\nc: expect vmas == 0
p: mmap x 1p r at=0x8005000\np: brk h 5p\nexpect status == ENOMEM\np: brk h 4p\np: read h`;
  const { results, failures } = await run(text);
  expect(failures).toEqual([]);
  expect([results[1].address, results.at(-1).values]).toEqual(['0x8000000', [7, 0, 0, 0]]);
});

test('truncate takes pages from every mapper, private copies too, and regrowing gives zeros', async () => {
  const text = `file f 3p\nspawn p\np: mmap s 3p rw shared file=f\np: mmap m 3p rw file=f\np: write s 7\np: write m[2] 9
p: truncate f 1p\nexpect nr_file_pages == 1\np: read m\np: truncate f 3p\np: read m`;
  const { results, failures } = await run(text);
  expect(failures).toEqual([]);
  expect(results.at(-3)).toMatchObject({ status: 'SIGBUS', values: [7] });
  expect(results.at(-1).values).toEqual([7, 0, 0]);
});

test('threads share memory, names and the TLB; a thread exits alone, and a process with all', async () => {
  const start = `${PARENT}p: thread t\nt: thread u\nt: write h[0] 9\nu: mmap x 1p r\nt: exit\np: read x\nu: read h[0]\n`;
  const { results, counters, processes } = await run(start);
  expect([results.at(-1).values, counters.tlb_hits, Object.keys(processes)]).toEqual([
    [9],
    2,
    ['p'],
  ]);
  expect(await complaint(`${start}p: exit\nu: read h`)).toContain('"u" exited on line 11');
});

test('exec frees the memory, forgets the names and ends the other threads', async () => {
  const start = `${PARENT}p: thread t\np: thread u\nt: exec\n`;
  expect((await run(`${start}t: mmap x 1p r\np: munmap x`)).counters).toMatchObject({
    nr_anon_pages: 0,
    nr_page_table_pages: 1,
  });
  expect(await complaint(`${start}p: read h`)).toContain('no mapping named "h"');
  expect(await complaint(`${start}u: exit`)).toContain('"u" exited');
});

test.each([
  ['p', 2],
  ['c', 0],
])(
  'on MIPS a refill brings in the other page of its pair, if young: %s gets %i hits',
  async (reader, hits) => {
    expect(
      (await run(`${PARENT}p: fork c\n${reader}: read h`, { arch: 'mips32' })).counters.tlb_hits,
    ).toBe(hits);
  },
);
