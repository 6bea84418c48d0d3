// Linux 6.1's reclaim, rule by rule, in cases worked by hand from its source.
import { describe, expect, test } from 'vitest';
import { compile, runScenario } from '../../lib/scenario/index.ts';
import { complaint, eventsOf, run } from '../support/run.ts';

const today = (text) => `set reclaim 6.1\n${text.replaceAll('; ', '\n')}`;
const holds = async (text) => expect((await run(today(text))).failures).toEqual([]);
const large = async (text) => (await runScenario(compile(today(text)))).report;
const verdictsOf = async (text) =>
  (await eventsOf(today(text), ['scan_verdict'])).map(
    ({ frame, verdict }) => `${frame.index} ${verdict}`,
  );

test.each(
  Object.entries({
    'every new page starts inactive': `spawn p; p: mmap a 1p rw; p: mmap s 1p rw shared; p: write a
      p: write s; p: fork c; c: write a; expect nr_inactive_anon == 3; expect nr_active_anon == 0`,
    'reading the same bytes twice is one use': `file f 2p; spawn p; p: pread f 0 100; p: pread f 0 100
      expect nr_active_file == 0; p: pread f 1p 100; p: pread f 0 100; expect nr_active_file == 1`,
    'a fault on page 0 reads 32, reaching 24 reads 32 more, and so does reaching 32': `set readahead 128K
      file f 200p; spawn p; p: mmap m 200p r file=f; p: read m[0:24]; expect nr_file_pages == 32
      p: read m[24:32]; expect nr_file_pages == 64; p: read m[32]; expect nr_file_pages == 96
      expect pgmajfault == 1`,
  }),
)('%s', (_, text) => holds(text));

test.each([
  ['48M', 221, 276, 331],
  ['2G', 1448, 1972, 2496],
])('the watermarks of %s', async (ram, min, low, high) => {
  const { machine } = await runScenario(compile(today(`set ram ${ram}; spawn p`)));
  expect(machine.zone()).toMatchObject({ min, low, high });
});

describe('at the inactive tail', () => {
  const START = 'set swap 0; set swap_cluster_max 1; file f 9p; spawn p';

  test('a mapped page touched once is kept at the first visit, and evicted at the second', async () => {
    const text = `${START}; p: mmap m 1p r file=f; p: read m; reclaim 1p`;
    expect(await verdictsOf(text)).toEqual(['0 first_touch']);
    expect((await run(today(text))).counters).toMatchObject({ pgscan_direct: 2, pgsteal: 1 });
  });

  test('touched again between them, it is activated', async () => {
    const text = `${START}; p: mmap m 1p r file=f; p: read m; p: pread f 1p 1p; reclaim 1p; p: read m
      p: pread f 2p 1p; reclaim 1p`;
    expect(await verdictsOf(text)).toEqual(['0 first_touch', '0 second_touch']);
  });

  test.each([
    ['two PTEs', 'p: mmap m 1p r file=f; p: mmap n 1p r file=f; p: read m; p: read n', 'shared'],
    ['running code', 'p: mmap m 1p rx file=f; p: fetch m', 'code'],
  ])('%s activate it at once', async (_, lines, verdict) => {
    expect(await verdictsOf(`${START}; ${lines}; p: pread f 1p 1p; reclaim 1p`)).toEqual([
      `0 ${verdict}`,
    ]);
  });
});

describe('a refault', () => {
  /** Page 0 of f is evicted, and then so many others. */
  const afterEvicting = (
    others,
    start,
  ) => `set swap_cluster_max 1; ${start}; file f 20p; file hot 3p
    p: pread hot 0 3p; p: pread hot 0 3p; p: pread f 0 20p; reclaim ${others + 1}p; p: pread f 0 1p`;
  const refault = async (text) => (await eventsOf(today(text), ['refault']))[0];

  test('is activated up to a distance as long as the active list', async () => {
    const start = 'set swap 0; spawn p';
    expect(await refault(afterEvicting(2, start))).toMatchObject({
      distance: 3,
      room: 3,
      activated: true,
    });
    expect(await refault(afterEvicting(3, start))).toMatchObject({
      distance: 4,
      room: 3,
      activated: false,
    });
  });

  test('counts anonymous pages as room only while swap has a free slot', async () => {
    const start = 'spawn p; p: mmap a 7p rw; p: write a';
    expect(await refault(afterEvicting(5, start))).toMatchObject({ room: 10, activated: true });
    expect(await refault(afterEvicting(5, `set swap 0; ${start}`))).toMatchObject({
      room: 3,
      activated: false,
    });
  });

  test('needs a shadow, and only so many are kept', async () => {
    const { machine, report } = await runScenario(
      compile(
        today(
          'set ram 1M; set swap 0; file f 9000p sparse; spawn p; p: pread f 0 9000p; p: pread f 0 1p',
        ),
      ),
    );
    expect([machine.shadows().length, report.counters.workingset_refault_file]).toEqual([
      8 * 256,
      0,
    ]);
  });
});

describe('a cgroup', () => {
  test("swaps at its limit, and that is left out of the machine's pgsteal", async () => {
    const { counters, cgroups } = await large(`set ram 48M; set disk instant; cgroup g max=16M
      spawn p cgroup=g; p: mmap m 6000p rw; repeat 3; p: write m; end`);
    expect(counters).toMatchObject({ pgsteal: 0, allocstall: 0, pgscan_direct: 0 });
    expect(Math.round(counters.pgmajfault / 1000)).toBe(12);
    expect(cgroups.g['memory.current']).toSatisfy((it) => it <= 2 ** 24 && it > 4000 * 4096);
    expect(cgroups.g['memory.stat'].pgmajfault).toBe(counters.pgmajfault);
  });

  test('pays for what it brings in, and other users of the page pay nothing', () =>
    holds(`set arch i386; cgroup a max=1M; cgroup b max=1M; file f 4p; spawn p cgroup=a; spawn q cgroup=b
      p: pread f 0 3p; q: pread f 0 4p; p: fork c; c: mmap m 2p rw; c: write m
      expect cgroup a memory.stat.file == 3p; expect cgroup b memory.stat.file == 1p
      expect cgroup a memory.stat.anon == 2p; expect cgroup a memory.stat.pagetables == 3p
      expect cgroup a memory.current == 8p; c: exit; p: exit; expect cgroup a memory.current == 3p`));

  test('kills only among its own processes, with RAM to spare', async () => {
    const { oom_victims, cgroups, counters } = await run(
      today(`set swap 0; cgroup g max=100p; spawn big; big: mmap m 500p rw; big: write m
        spawn p cgroup=g; p: mmap m 60p rw; p: write m; spawn q cgroup=g; q: mmap m 40p rw; q: write m`),
    );
    expect(oom_victims.map(({ process }) => process)).toEqual(['p']);
    expect(cgroups.g['memory.events']).toMatchObject({ oom: 1, oom_kill: 1 });
    expect(counters.allocstall).toBe(0);
  });

  test('with swappiness 0 never swaps, and with nobody to kill its charge fails', () =>
    holds(`set swappiness 0; cgroup g max=20p; spawn p cgroup=g oom_score_adj=-1000; p: mmap m 30p rw
      p: write m; expect status == ENOMEM; expect pswpout == 0; expect oom_kills == 0`));

  test.each(['hdd', 'ssd', 'instant'])(
    'is not killed for pages that the %s is still writing',
    (disk) =>
      holds(`set disk ${disk}; cgroup g max=40p; file f 200p; spawn p cgroup=g; p: mmap a 200p rw
      p: mmap m 200p rw shared file=f; p: write m 7; p: write a 8; p: expect value m == 7; expect oom_kills == 0`),
  );

  test.each([
    ['cgroup g max=1M', '1:1: a cgroup needs "set reclaim 6.1"'],
    ['spawn p oom_score_adj=5', 'oom_score_adj needs "set reclaim 6.1"'],
    [today('cgroup g'), '2:8: give the cgroup a limit, as in "cgroup g max=16M"'],
    [
      today('cgroup web max=1M; spawn p cgroup=wbe'),
      'no cgroup is named "wbe"; did you mean "web"?',
    ],
    [today('spawn p cgroup=g; cgroup g max=1M'), 'no cgroup is named "g" yet'],
    [today('repeat 2; cgroup g max=1M; end'), 'there is already a cgroup named "g"'],
    [today('repeat 256 as i; cgroup g{i} max=1M; end'), 'limited to 255 cgroups'],
    [today('spawn p oom_score_adj=-1001'), 'cannot be less than -1000'],
    ['set swappiness 101', 'cannot be more than 100'],
  ])('is refused in %j', async (text, message) => {
    expect(await complaint(text)).toContain(message);
  });
});

describe('the OOM killer', () => {
  test('of 45,056 pages: 9,000 in RAM, 2,000 in swap and 24 tables lose to 1,000 and 4 with 300', async () => {
    // Three tables lead to the first page, and each further 2 MiB takes one more.
    const { machine } = await runScenario(
      compile(
        today(`set ram 48M; set swap 128M; spawn a; a: mmap m 11000p rw at=0x40000000; a: write m[0:2000]
          reclaim all; a: write m[2000:11000]
          spawn b oom_score_adj=300; b: mmap m 1000p rw at=0x40000000; b: write m`),
      ),
    );
    expect(machine.oomScores()).toMatchObject([
      { resident: 9000, swapped: 2000, tables: 24, points: 11_024 },
      { resident: 1000, swapped: 0, tables: 4, points: 14_504 },
    ]);
  });

  const victimOf = async (lines) => {
    const hog = 'spawn hog oom_score_adj=-1000; hog: mmap x 1500p rw; hog: write x';
    return (await large(`set ram 8M; set swap 0; set overcommit always; ${lines}; ${hog}`))
      .oom_victims[0].process;
  };
  const using = (name, pages, options = '') =>
    `spawn ${name} ${options}; ${name}: mmap m ${pages}p rw; ${name}: write m`;

  test.each([
    [
      'an adjustment outweighs size',
      `${using('a', 500)}; ${using('b', 50, 'oom_score_adj=300')}`,
      'b',
    ],
    ['a negative one protects', `${using('a', 500, 'oom_score_adj=-300')}; ${using('b', 50)}`, 'b'],
    [
      'virtual size does not count',
      `${using('a', 500)}; ${using('b', 50)}; b: mmap big 1G rw`,
      'a',
    ],
    ['root is not spared', `${using('a', 400, 'uid=0')}; ${using('b', 300)}`, 'a'],
    ['the later one loses a tie', `${using('a', 300)}; ${using('b', 300)}`, 'b'],
    [
      'a child does not die for its parent',
      'spawn a; a: fork c; a: mmap m 600p rw; a: write m',
      'a',
    ],
  ])('%s', async (_, lines, victim) => {
    expect(await victimOf(lines)).toBe(victim);
  });
});

describe('the flusher', () => {
  const DIRTY = 'file f 4p; spawn p; p: mmap m 4p rw shared file=f; p: write m 7';

  test('writes what has been dirty for 30 s, and the next write faults', () =>
    holds(`${DIRTY}; sleep 29s; expect nr_dirty == 4; sleep 7s; expect nr_dirty == 0; expect pgpgout == 16
      expect nr_vmscan_write == 0; p: expect rss == 4; p: write m[0] 8; expect faults == 1; expect nr_dirty == 1
      reclaim all; p: read m; p: expect value m[0] == 8; p: expect value m[1:4] == 7`));

  test('is not there in 2009', async () => {
    const { counters } = await run(`${DIRTY}; sleep 99s`.replaceAll('; ', '\n'));
    expect(counters.nr_dirty).toBe(4);
  });

  test('starts at a tenth of what could be dirty, and a writer never passes a fifth', async () => {
    const { samples } =
      await large(`set ram 41M; file f 6000p sparse; spawn p; p: mmap m 6000p rw shared file=f
      repeat 600 as i; p: write m[{i * 10}:{i * 10 + 10}]; sample; end`);
    const counters = samples.map((it) => it.counters);
    // About 10,000 pages are free above the high watermark.
    expect(counters.find(({ pgpgout }) => pgpgout > 0).pgfault).toSatisfy(
      (it) => it > 1000 && it < 1040,
    );
    const most = Math.max(...counters.map((it) => it.nr_dirty + it.nr_writeback));
    expect(most).toSatisfy((it) => it > 1500 && it <= 2040);
  });

  test('leaves a large file that is always being rewritten, to write the others', async () => {
    const { failures } = await large(`set ram 256M; set cpus 2; file big 4000p; file small 8p
      spawn p; spawn q; p: mmap m 4000p rw shared file=big; q: mmap m 8p rw shared file=small
      p: write m; q: write m; repeat 900; p: write m; sleep 50ms; end
      q: write m; expect faults == 8`);
    expect(failures).toEqual([]);
  });

  test('lets a writer go on while another process keeps the disk busy with swap', async () => {
    const { samples } =
      await large(`set ram 16M; set swap 2G; set cpus 2; file log 20p; spawn hog; spawn p
      hog: mmap heap 1G rw; p: mmap m 20p rw shared file=log; sample start
      parallel; hog: write heap
      p: sleep 1s; p: write m; p: sample written; end; sample end`);
    const [start, written, end] = samples.map(({ elapsed }) => elapsed);
    expect(written - start).toBeLessThan((end - start) / 2);
  });
});

test('a readahead window larger than its cgroup does not evict itself', async () => {
  const { counters } = await large(`set disk instant; set readahead 128K; file f 16M
    cgroup small max=1M; spawn p cgroup=small; p: pread f 0 16M`);
  // Each window still evicts some of the one before. If it evicted itself, this would be 300 times.
  expect(counters.pgpgin).toBeLessThan(4 * 16384);
});

describe('reading ahead from swap', () => {
  const swapIns = async (disk, pages) => {
    const reads = pages.map((page) => `p: read m[${page}]`).join('; ');
    // The two processes' pages alternate in swap.
    const { counters } = await large(`set disk ${disk}; set readahead 128K; spawn p; spawn q
      p: mmap m 256p rw; q: mmap m 256p rw; repeat 256 as i; p: write m[{i}]; q: write m[{i}]; end; reclaim all; ${reads}`);
    return [counters.pgmajfault, counters.pswpin];
  };

  test('shrinks from 8 pages to one while none is used', async () => {
    expect(await swapIns('hdd', [10, 50, 90, 130, 170])).toEqual([5, 8 + 4 + 2 + 1 + 1]);
  });

  test('takes neighbours on the disk, but on an SSD neighbours in the process', async () => {
    expect(await swapIns('hdd', [12, 13, 14, 15, 16])).toEqual([2, 16]);
    expect(await swapIns('ssd', [12, 13, 14, 15, 16])).toEqual([1, 8]);
  });
});
