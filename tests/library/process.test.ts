// Stacks, MADV_FREE, MAP_POPULATE, fault-around and the sizes, in cases worked by hand. Linux's recordings have more.
import { expect, test } from 'vitest';
import { complaint, run } from '../support/run.ts';

const holds = async (text) => expect((await run(text)).failures).toEqual([]);
const STACK = 'spawn p\np: mmap stack 1p rw growsdown at=0x20000000\n';

test('a stack grows to its limit, and not a page more', () =>
  holds(`set stack_limit 8p
${STACK}p: write stack[-7]
expect faults == 1
p: expect rss == 1
p: expect vmas == 1
p: write stack[-8]
expect status == SIGSEGV`));

test.each([
  ['r', 'SIGSEGV'],
  ['none', 'ok'],
])('255 pages above a mapping with rights %s, a stack gets %s', (prot, status) =>
  holds(`${STACK}p: mmap below 1p ${prot} at={0x20000000 - 301 * 4096}
p: write stack[-44]
expect status == ok
p: write stack[-45]
expect status == ${status}`),
);

test.each(['gap_tree', 'linear'])(
  'with %s, neither mmap nor brk enters the guard gap',
  async (unmapped_area) => {
    const { results } = await run(
      'spawn p\np: mmap s 1p rw growsdown\np: mmap m 1p r\np: mmap s2 1p rw growsdown at=0x8101000\np: brk h 1p',
      { unmapped_area },
    );
    expect(results[1].address - results[2].address).toBe(257 * 4096);
    expect(results[4].status).toBe('ENOMEM');
  },
);

test('a range may not start below address 0', async () => {
  expect(await complaint(`${STACK}p: read stack[-131073]`)).toContain('below address 0');
});

test.each(['2.6.31', '6.1'])(
  'under reclaim %s, MADV_FREE gives up pages without swap, unless they are written again',
  (reclaim) =>
    holds(`set reclaim ${reclaim}
spawn p
p: mmap a 8p rw
p: write a 7
p: madvise a free
p: expect rss == 8
p: expect list a == inactive_file
p: write a[0] 9
expect faults == 0
reclaim 7p
expect pglazyfreed == 7
expect pswpout == 0
p: expect value a[0] == 9
p: expect value a[1:8] == 0
reclaim all
expect pswpout == 1
p: expect value a[0] == 9`),
);

test.each(['anon_vma_chain', 'anon_vma', 'anonmm', 'pte_chain', 'none'])(
  "with rmap %s, one process's MADV_FREE loses nothing of another's",
  (rmap) =>
    holds(`set rmap ${rmap}
spawn p
p: mmap a 4p rw
p: write a 7
p: fork c
p: madvise a free
reclaim all
c: expect value a == 7`),
);

test('populate takes the faults at once, and fault-around maps only what is cached', () =>
  holds(`set fault_around 64K
file f 40p
spawn p
p: mmap a 5p rw populate
p: write a
expect faults == 0
p: pread f 0 20p
p: mmap m 40p r file=f at=0x20000000
p: read m[0:20]
expect faults == 2
p: expect rss == 25`));

test('when a child rewrites 250 of 1,000 pages, each has an RSS of 4,000 kB and a PSS of 2,500', async () => {
  const { processes, failures } = await run(`spawn p
p: mmap a 1000p rw
p: write a
p: fork c
c: write a[0:250]
c: expect pss == 2500K
c: expect uss == 250
p: expect rss == 4000K
p: expect pss > 625`);
  for (const process of Object.values(processes))
    expect(process).toMatchObject({ rss: 4000 * 1024, pss: 2500 * 1024, uss: 1000 * 1024 });
  expect(failures.map(({ message }) => message)).toEqual(['expected pss > 625, but it is 625']);
});
