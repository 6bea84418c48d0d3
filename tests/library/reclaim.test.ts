// Linux 2.6.31's rules, each against a case worked by hand. tests/core/reclaim_test.c has the rest.
import { describe, expect, test } from 'vitest';
import { compile, runScenario } from '../../lib/scenario/index.ts';
import { eventsOf, run } from '../support/run.ts';

async function machineAfter(text, overrides = {}) {
  const { report, machine } = await runScenario(compile(text, overrides), { check: true });
  expect(report.failures).toEqual([]);
  return machine;
}

const indicesOn = (machine, list) =>
  machine
    .lru(list)
    .map(({ index }) => Number(index))
    .sort((a, b) => a - b);
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

test('each kind of page starts on its own list', async () => {
  await machineAfter(`file f 4p\nspawn p
p: mmap a 2p rw\np: write a\np: expect list a == active_anon
p: mmap m 4p rw file=f\np: read m[0]\np: expect list m[0] == inactive_file
p: pread f 1p 1p\np: expect list m[1] == inactive_file
p: write m[2]\np: expect list m[2] == active_anon
p: mmap s 1p rw shared\np: write s\np: expect list s == active_anon
reclaim all\np: expect list a == none
p: read a[0]\np: expect list a[0] == inactive_anon`);
});

describe('mark_page_accessed', () => {
  const FILE = 'file f 300p\nspawn p\n';
  test.each([
    ['four 1 KiB reads in a row mark once', 'repeat 4 as i\np: pread f {i}K 1K\nend', []],
    ['rereading a whole page at once never activates it', 'repeat 5\np: pread f 0 1p\nend', []],
    ['reading bytes 0 to 99 twice does', 'repeat 2\np: pread f 0 100\nend', [0]],
    [
      'overlapping reads activate just the overlap',
      'p: pread f 0 110p\np: pread f 100p 110p',
      range(100, 109),
    ],
    ['faults do not mark', 'p: mmap m 1p r file=f\np: read m\np: fork c\nc: read m', []],
    [
      'unmapping a young entry does',
      'p: mmap m 1p r file=f\np: read m\np: fork c\nc: read m\nc: exit\np: exit',
      [0],
    ],
  ])('%s', async (_, lines, active) => {
    const machine = await machineAfter(FILE + lines);
    expect(indicesOn(machine, 'active_file')).toEqual(active);
    expect(machine.counters().pgactivate).toBe(active.length);
  });
});

test('one touch saves a mapped page at the inactive tail, but one read() does not', async () => {
  await machineAfter(`set swap_cluster_max 2\nfile code 1p\nfile data 1p\nspawn p
p: mmap m 1p r file=code\np: read m\np: pread data 0 1p\nreclaim 1p
p: expect list m == active_file\nexpect nr_file_pages == 1\nexpect pgsteal == 1`);
});

test.each([
  [100, 1],
  [10, 3],
  [200, 70],
])('of %i dirty pages, reclaiming %i writes and unmaps no more', async (pages, wanted) => {
  const { counters } = await run(`spawn p\np: mmap a ${pages}p rw\np: write a\nreclaim ${wanted}p`);
  expect(counters).toMatchObject({
    pgsteal: wanted,
    pswpout: wanted,
    nr_anon_pages: pages - wanted,
  });
});

test('a dirty page is written, rotated when the disk is done, and only then freed', async () => {
  const events = await eventsOf(
    'set swap_cluster_max 1\nspawn p\np: mmap a 1p rw\np: write a 7\nreclaim 1p',
    ['scan_verdict', 'page_written', 'write_done', 'frame_free'],
  );
  expect(events.map((it) => it.verdict ?? it.kind)).toEqual([
    'deactivate',
    'page_written',
    'write',
    'write_done',
    'frame_free',
  ]);
  expect(events[3].rotated).toBe(true);
});

test.each([
  ['2G', [1448, 1810, 2172]],
  ['128M', [362, 452, 543]],
])('%s of RAM has the watermarks %j', async (ram, marks) => {
  const { min, low, high } = (await machineAfter('', { ram })).zone();
  expect([min, low, high]).toEqual(marks);
});

test('kswapd wakes at the low watermark and works past the high one', async () => {
  const events = await eventsOf(
    'set ram 4M\nfile f 2000p sparse\nspawn p\np: pread f 0 980p\nsleep 1s',
    ['kswapd_wake', 'kswapd_sleep', 'direct_reclaim'],
  );
  // The square root of 16 × 4096 KiB is 256 KiB, or 64 pages.
  expect(events[0]).toMatchObject({ kind: 'kswapd_wake', freeFrames: 80, low: 80 });
  expect(events.at(-1)).toMatchObject({ kind: 'kswapd_sleep', high: 96 });
  expect(events.at(-1).freeFrames).toBeGreaterThan(96);
});

test('swappiness decides whether idle anonymous pages make room for a busy file', async () => {
  const text =
    'set ram 8M\nfile f 5M sparse\nspawn p\np: mmap a 4M rw\np: write a\np: mmap m 5M r file=f\nrepeat 8\np: read m\nend';
  const [low, high] = [
    await run(text, { swappiness: '0' }),
    await run(text, { swappiness: '100' }),
  ];
  // The file has 1280 pages. At 100 only the first pass misses them. At 0 only priority 0 swaps.
  expect(high.counters.pgmajfault).toBe(1280);
  expect(low.counters.pgmajfault).toBeGreaterThan(3 * 1280);
});

test('a stream that is read once pushes nothing into swap', async () => {
  const text =
    'set ram 8M\nfile f 64M sparse\nspawn p\np: mmap a 4M rw\np: write a\np: pread f 0 64M';
  expect((await run(text)).counters).toMatchObject({ pswpout: 0, nr_anon_pages: 1024 });
});

test('use_once_first keeps a stream from demoting a smaller active list', async () => {
  const text =
    'set ram 8M\nfile hot 100p\nfile f 64M sparse\nspawn p\nrepeat 2\np: pread hot 0 100p\nend\np: pread f 0 64M';
  const active = async (use_once_first) =>
    (await run(text, { use_once_first })).counters.nr_active_file;
  expect(await active('on')).toBe(100);
  expect(await active('off')).toBeLessThan(50);
});

describe('readahead', () => {
  const FILE = 'set readahead 128K\nfile f 1000p\nspawn p\n';

  /** The first and last page that each line fetched. */
  async function windowsOf(lines) {
    const events = await eventsOf(FILE + lines.join('\n'), ['cache_fill', 'readahead']);
    const windows = {};
    for (const { line, frame } of events) {
      windows[line - 4] = [windows[line - 4]?.[0] ?? Number(frame.index), Number(frame.index)];
    }
    return windows;
  }

  test('one-page reads fetch growing windows, each before it is needed', async () => {
    expect(await windowsOf(range(0, 13).map((page) => `p: pread f ${page}p 1p`))).toEqual({
      0: [0, 3],
      1: [4, 11],
      4: [12, 27],
      12: [28, 59],
    });
  });

  test.each([
    ['p: pread f 0 3p', [0, 7]],
    ['p: pread f 0 9p', [0, 31]],
    ['p: pread f 0 32p', [0, 63]],
    ['p: pread f 500p 3p', [500, 502]],
  ])('%s fetches %j', async (line, window) => {
    expect(await windowsOf([line])).toEqual({ 0: window });
  });

  test.each([
    [100, [84, 115]],
    [5, [0, 31]],
    [995, [979, 999]],
  ])('a fault on page %i reads %j, and maps one', async (page, window) => {
    const lines = ['p: mmap m 1000p r file=f', `p: read m[${page}]`];
    expect(await windowsOf(lines)).toEqual({ 1: window });
    expect((await run(FILE + lines.join('\n'))).counters).toMatchObject({
      pgmajfault: 1,
      nr_mapped: 1,
    });
  });

  test('after 100 misses, a mapping reads single pages', async () => {
    const { counters } = await run(
      'set readahead 128K\nfile f 20000p\nspawn p\np: mmap m 20000p r file=f\nrepeat 110 as i\np: read m[{100 + i * 100}]\nend',
    );
    expect(counters.nr_file_pages).toBe(100 * 32 + 10);
  });

  test('waiting for a page that is already on its way is a minor fault', async () => {
    const { results } = await run(
      `${FILE}p: mmap m 1000p r file=f\np: read m[100]\np: read m[115]`,
    );
    expect(results.at(-1)).toMatchObject({ faults: 1, major_faults: 0, values: [116] });
  });

  test('with slots 8, 9 and 11 to 13 used, a fault on 12 reads 11 to 13', async () => {
    const events = await eventsOf(
      // Page i goes to slot i + 1.
      'set readahead 128K\nspawn p\np: mmap a 13p rw\np: write a\nreclaim all\np: munmap a[9]\np: read a[11]',
      ['swap_read', 'readahead'],
    );
    expect(events.map(({ frame }) => frame.swapSlot)).toEqual([11, 12, 13]);
  });
});

test.each([
  ['64M', 4],
  ['24K', 6],
])(
  'with %s of swap, evicting four pages, reading them and evicting again writes %i',
  async (swap, writes) => {
    // With five slots, the first two pages read back find swap over half full, and give theirs up.
    const text = 'spawn p\np: mmap a 4p rw\np: write a\nreclaim all\np: read a\nreclaim all';
    expect((await run(text, { swap })).counters.pswpout).toBe(writes);
  },
);

describe('mlock', () => {
  test('brings pages in, keeps them, and lets go with the last locked mapping', async () => {
    await machineAfter(`file f 3p\nspawn p\np: mmap m 3p r file=f\np: fork c
p: mlock m[0:2]\nexpect faults == 2\np: expect vmas == 2\nc: mlock m[0]
reclaim all\nexpect nr_mlock == 2\np: expect rss == 2
p: madvise m dontneed\nexpect status == EINVAL
p: munlock m\np: expect vmas == 1\np: expect list m[0] == unevictable\np: expect list m[1] == inactive_file
c: exit\nexpect nr_unevictable == 0`);
  });

  test('copies shared pages at once, and is not inherited', async () => {
    await machineAfter(`spawn p\np: mmap a 2p rw\np: write a 7\np: fork c\np: mlock a\nexpect cow_copies == 2
p: fork d\nd: write a[0]\nd: expect list a[0] == active_anon
p: exit\nexpect nr_mlock == 0\nc: mlock a[1:5]\nexpect status == ENOMEM`);
  });
});

describe('the OOM killer', () => {
  const HOG = 'spawn hog\nhog: mmap x 600p rw\nhog: write x';
  const scores = async (lines) => {
    const events = await eventsOf(
      `set overcommit always\nset ram 2M\nset swap 0\n${lines}\n${HOG}`,
      ['oom_score', 'oom_kill'],
    );
    const kill = events.findIndex(({ kind }) => kind === 'oom_kill');
    return [
      Object.fromEntries(events.slice(0, kill).map(({ task, points }) => [task.name, points])),
      events[kill].task.name,
    ];
  };

  test('a niced parent of 10,000 pages with a child of 4,000 scores 24,002, and the child dies', async () => {
    expect(await scores('spawn p nice\np: mmap a 4000p rw\np: fork c\np: mmap b 6000p rw')).toEqual(
      [{ p: 24002, c: 8000, hog: 600 }, 'c'],
    );
  });

  test('root, CPU time and age lower a score, and oom_disable has none', async () => {
    const big = (name, options = '') => `spawn ${name} ${options}\n${name}: mmap a 1600p rw`;
    const lines = [
      big('old'),
      'sleep 16384s',
      big('busy'),
      'busy: compute 72s',
      big('root', 'uid=0'),
      big('safe', 'oom_disable'),
    ];
    expect(await scores(lines.join('\n'))).toEqual([
      { old: 800, busy: 533, root: 100, hog: 600 },
      'old',
    ]);
  });
});
