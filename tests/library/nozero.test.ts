// MAP_NOZERO's rules, one frame at a time. tests/library/leaks.test.ts tries them at random.
import { describe, expect, test } from 'vitest';
import { complaint, eventsOf, run } from '../support/run.ts';

/** Each process already has its page tables and anon_vma, so a fault takes just one frame. */
const ready = (name, uid, flag = 'nozero') => `spawn ${name} uid=${uid}
${name}: mmap m 4p rw at=0x10000000 ${flag}
${name}: write m[3] 1
`;
const lastRead = (report) => report.results.findLast(({ values }) => values).values;
const statuses = (report, count) => report.results.slice(-count).map(({ status }) => status);

const ANON = 'old: write m[0] 77\nold: madvise m[0] dontneed';
const KERNEL = `${ANON}\nspawn brief\nbrief: exit`;
const viaFile = (uid) => `file f 80p uid=${uid}
old: mmap g 1p r shared file=f offset=76p at=0x10010000
old: read g
old: mlock m[3]
new: mlock m[3]
reclaim all`;

test.each([
  ["uid 1000's page", 1000, 'nozero', 77, ANON],
  ["uid 1000's page", 1000, '', 0, ANON],
  ["uid 1000's page", 1001, 'nozero', 0, ANON],
  ["uid 1000's page", 0, 'nozero', 0, ANON],
  ["uid 1000's page, then the kernel's", 1000, 'nozero', 0, KERNEL],
  ["root's file, read by uid 1000", 1000, 'nozero', 0, viaFile(0)],
  ["uid 1000's file", 1000, 'nozero', 77, viaFile(1000)],
  ["uid 1001's file, read by uid 1000", 1001, 'nozero', 77, viaFile(1001)],
])('a frame that held %s gives uid %i with %j the number %i', async (_, uid, flag, value, use) => {
  const text = `${ready('old', 1000, '')}${ready('new', uid, flag)}${use}\nnew: touch m[0]\nnew: read m[0]`;
  const report = await run(text);
  expect(lastRead(report)).toEqual([value]);
  expect(report.counters.clears_skipped).toBe(value ? 1 : 0);
  // `new` has asked twice: for m[3], and for m[0].
  expect(report.counters.clears_forced).toBe(flag ? 2 - report.counters.clears_skipped : 0);
  expect(report.counters.pages_cleared + report.counters.clears_skipped).toBe(
    use.includes('file') ? 3 : 4,
  );
  // Or zeros would prove nothing.
  const events = await eventsOf(text, ['access_done']);
  expect(events.at(-1).frame.pfn).toBe(events.find(({ frame }) => frame.value === 77).frame.pfn);
});

describe('with a frame of its own uid on top of the free list', () => {
  const after = async (lines, flag) =>
    lastRead(await run(`${ready('old', 1000, flag)}${lines.replaceAll('FREE', ANON)}`));

  test.each([
    ['a read first', 0, 'FREE\nold: read m[1]\nold: touch m[1]\nold: read m[1]'],
    ['a split', 77, 'old: munmap m[2]\nFREE\nold: touch m[1]\nold: read m[1]'],
    ['mprotect', 77, 'old: mprotect m rwx\nFREE\nold: touch m[1]\nold: read m[1]'],
    ['a fork', 77, 'old: fork c\nFREE\nc: touch m[1]\nc: read m[1]'],
    ['growth', 77, 'old: mremap m m 9p\nFREE\nold: touch m[8]\nold: read m[8]'],
    ['a move', 77, 'old: mremap m m 4p at=0x10020000\nFREE\nold: touch m[1]\nold: read m[1]'],
    [
      'shared memory',
      0,
      'old: mmap s 1p rw shared nozero at=0x10010000\nFREE\nold: touch s\nold: read s',
    ],
  ])('after %s, a flagged page holds %i', async (_, value, lines) => {
    expect(await after(lines)).toEqual([value]);
  });

  test('brk flags only what it adds', async () => {
    const heap = 'old: brk h 2p\nold: brk h 4p nozero\nold: write h[1:3]\nold: expect vmas == 3';
    const lines = `${heap}\nFREE\nold: touch h[0]\nFREE\nold: touch h[3]\nold: read h`;
    expect(await after(lines, '')).toEqual([0, 1, 1, 77]);
  });

  test('a uid too large for the mapcount field is never matched', async () => {
    const reuse = async (uid) =>
      lastRead(await run(`${ready('old', uid)}${ANON}\nold: touch m[1]\nold: read m[1]`));
    expect([await reuse(2 ** 31 - 1), await reuse(2 ** 31)]).toEqual([[77], [0]]);
  });
});

test('neighbours merge only if both have the flag, and a file cannot have it', async () => {
  const report = await run(`file f 1p
spawn p
p: mmap a 1p rw nozero
p: mmap b 1p rw nozero
p: mmap c 1p rw
p: mmap d 1p rw nozero file=f`);
  expect(report.processes.p.vmas).toHaveLength(2);
  expect(statuses(report, 1)).toEqual(['EINVAL']);
});

test('a skipped clear saves just the cost of one', async () => {
  const system = async (flag) =>
    (await run(`${ready('old', 1000, flag)}${ANON}\nold: touch m[1]`)).time.system;
  expect((await system('')) - (await system('nozero'))).toBe(900);
});

describe('setuid, exec and ptrace', () => {
  const RACE = `set suid_dumpable on
${ready('bank', 0, '')}${ready('login', 0)}${ready('eve', 1000)}
bank: write m[0] 77 secret
bank: madvise m[0] dontneed
login: touch m[0]
`;

  test.each([
    ['before setuid', '', 'on', 'EPERM'],
    ['before setuid', '', 'off', 'EPERM'],
    ['after setuid', 'login: setuid 1000', 'on', 'EPERM'],
    ['after setuid', 'login: setuid 1000', 'off', 'ok'],
    [
      'after setuid and fork',
      'login: setuid 1000\nlogin: fork c\nlogin: exit\nc: fork login',
      'on',
      'EPERM',
    ],
  ])('%s (%j), with xuid_check %s, ptrace gives %s', async (_, lines, xuid_check, status) => {
    const report = await run(`${RACE}${lines}\neve: ptrace login m[0]`, { xuid_check });
    const leaks = status === 'ok';
    expect(report.results.at(-1)).toMatchObject({ status, values: leaks ? [77] : [] });
    expect(report.counters.secrets_leaked).toBe(Number(leaks));
  });

  test.each([
    ['after setuid', 'login: setuid 1000', 'EPERM'],
    ['in a child', 'login: setuid 1000; login: fork c; login: exit; c: fork login', 'EPERM'],
    ['after exec', 'login: setuid 1000; login: exec; login: mmap m 1p r', 'ok'],
    [
      'after a setuid that changes nothing',
      'login: exit; eve: fork login; login: setuid 1000',
      'ok',
    ],
  ])('by default, even with no xuid_check, ptrace %s (%s) gives %s', async (_, lines, status) => {
    const text = `${RACE.replace('set suid_dumpable on', '')}${lines.replaceAll('; ', '\n')}`;
    const report = await run(`${text}\neve: ptrace login m[0]\nbank: ptrace login m[0]`, {
      xuid_check: 'off',
    });
    expect(statuses(report, 2)).toEqual([status, 'ok']);
  });

  test('after exec, ptrace works again, but the old frames are tagged as the new uid', async () => {
    const report = await run(`${RACE}login: setuid 1000
login: madvise m[0] dontneed
eve: touch m[0]
eve: read m[0]
login: exec
login: mmap m 1p r
eve: ptrace login m`);
    expect(report.results.flatMap(({ values }) => values ?? [])).toEqual([77, 0]);
  });

  test('only root may change its uid, and then never back', async () => {
    const text = 'spawn r uid=0\nspawn u\nu: setuid 0\nu: setuid 1000\nr: setuid 5\nr: setuid 0';
    expect(statuses(await run(text), 4)).toEqual(['EPERM', 'ok', 'ok', 'EPERM']);
  });

  test('a peek brings a page back from swap, and stops at a hole', async () => {
    const report = await run(`${ready('a', 1000)}spawn root uid=0
reclaim all
root: ptrace a m[2:5]
a: ptrace a m`);
    expect(report.results.slice(-2)).toMatchObject([
      { status: 'EIO', values: [0, 1] },
      { status: 'EPERM' },
    ]);
    expect(report.counters.pswpin).toBe(1);
  });

  test('turn changes a check from that line on', async () => {
    const peek = 'eve: ptrace login m[0]';
    const report = await run(`${RACE}login: setuid 1000\n${peek}\nturn xuid_check off\n${peek}`);
    expect(statuses(report, 3)).toEqual(['EPERM', 'ok', 'ok']);
  });
});

test('a secret is followed through a copy, swap and a file', async () => {
  const { counters } = await run(`file f 1p
spawn a uid=0
a: mmap m 1p rw
a: mmap g 1p rw shared file=f
a: write m 77 secret
a: write g 77
a: fork b
b: touch m
reclaim all
b: read m
b: setuid 1000
b: read m
b: read g`);
  expect(counters).toMatchObject({ secrets_leaked: 2, nonzero_reads: 3, cow_copies: 1 });
});

test.each([
  ['p: write m secret', '3:12: expected a value first, as in 31337 secret'],
  ['p: write m 0 secret', '3:12: 0 cannot be a secret, since every cleared page holds it'],
  ['p: ptrace q m', '3:11: no process is named "q" yet; spawn or fork it before this line'],
  ['spawn q\np: ptrace q m', '4:13: that process has no mapping named "m"'],
  ['turn swap off', '3:6: expected a check'],
  [
    'repeat 257 as i\np: write m {i + 1} secret\nend',
    '4:4: a scenario is limited to 256 different',
  ],
])('%j is refused', async (lines, words) => {
  expect(await complaint(`spawn p\np: mmap m 1p rw\n${lines}`)).toContain(words);
});
