// Imports, against what real programs saved of their own /proc/PID/maps, and cases worked by hand.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { describeNotes, importText, whyChosen } from '../../lib/import/index.ts';
import { compile, runScenario } from '../../lib/scenario/index.ts';
import { run } from '../support/run.ts';

const read = (name) =>
  readFileSync(`${/python\.s/.test(name) ? 'public' : 'tests'}/imports/${name}`, 'utf8');
const linesIn = (maps) =>
  [...maps.matchAll(/^(\w+)-(\w+) (\S{4}) (\w+) \S+ \d+ *(.*)$/gm)].map(
    ([, start, end, perms, offset, path]) => ({
      ...{ start: Number(`0x${start}`), end: Number(`0x${end}`), perms, path },
      offset: path.startsWith('/') ? Number(`0x${offset}`) : undefined,
    }),
  );
const plain = ({ start, end, perms, offset }) => ({
  start: Number(start),
  end: Number(end),
  perms,
  offset,
});

/** Neighbours that run on are joined, since whether Linux merges them depends on stores that strace cannot see. */
function joined(vmas) {
  const runs = [];
  for (const vma of vmas.map(plain)) {
    const last = runs.at(-1);
    const next = last?.offset === undefined ? undefined : last.offset + last.end - last.start;
    if (last?.end === vma.start && last.perms === vma.perms && next === vma.offset)
      last.end = vma.end;
    else runs.push(vma);
  }
  return runs;
}

async function imported(text, options) {
  const { scenario, notes } = await importText(text, options);
  const { report } = await runScenario(compile(scenario), { state: true });
  expect(report.results.filter(({ status }) => status !== 'ok')).toEqual([]);
  return { scenario, notes, processes: report.processes };
}

/** The program, its loader and the zeros after each, and the kernel's own. */
function withoutExecve(lines) {
  const after = lines.findIndex(({ path }) => path !== lines[0].path);
  const hasBss = !lines[after].path && lines[after].start === lines[after - 1].end;
  return lines
    .slice(after + Number(hasBss))
    .filter(({ path }) => !/^\[(v|stack)|\/ld-linux/.test(path));
}

describe('a log of strace', () => {
  test.each([
    ['pipeline', 'cat'],
    ['python', 'python3'],
    ['threads', 'threads'],
    ['perl', 'app'],
    ['node', 'node'],
  ])('of the %s ends with the mappings of its own /proc/PID/maps', async (name, program) => {
    const [log, real] = [read(`${name}.strace`), linesIn(read(`${name}.maps`))];
    // The program may go on after it has read its maps.
    const firstLine = `"${real[0].start.toString(16).padStart(8, '0')}-`;
    const lines = log.split('\n');
    const whole = lines.findLastIndex((it) => it.includes(firstLine) && /read\((3|\d+<)/.test(it));
    // In a pipeline, another process's call may cut that read in two.
    const cut = lines.findIndex((it) => it.includes(firstLine) && it.includes('read resumed>'));
    const reads = whole < 0 ? cut : whole;
    const { processes, notes, scenario } = await imported(
      log.split('\n', reads < 0 ? undefined : reads).join('\n'),
    );
    const [, { vmas }] = Object.entries(processes).find(([it]) => it.startsWith(program));
    expect(joined(vmas)).toEqual(joined(withoutExecve(real)));
    expect(describeNotes(notes).join()).not.toContain('unreadable');
    expect(scenario).toContain('RSS is not known');
    await imported(log);
  });

  const MMAP = (address, more = 'MAP_PRIVATE|MAP_ANONYMOUS, -1, 0') =>
    `mmap(NULL, 8192, PROT_READ, ${more}) = ${address}`;
  const commands = async (log, options) =>
    (await imported(log, options)).scenario
      .split('\n')
      .filter((it) => /^(\S+: |spawn|file)/.test(it));

  test("a thread may be given addresses before another's munmap has returned", async () => {
    const log = `7 ${MMAP('0x10000')}
7 clone3({flags=CLONE_VM|CLONE_THREAD} <unfinished ...>
8 munmap(0x10000, 8192 <unfinished ...>
7 <... clone3 resumed> => {parent_tid=[8]}, 88) = 8
7 ${MMAP('0x10000')}
8 <... munmap resumed>) = 0`;
    expect((await commands(log)).slice(2)).toEqual([
      'pid-7: thread pid-8',
      'pid-8: munmap anon',
      'pid-7: mmap anon2 2p r at=0x10000',
    ]);
  });

  test("on a terminal, lines lose their pid, and strace's notices and the program's output cut them", async () => {
    const log = `execve("/bin/sh", ["sh"], 0x7ffe /* 2 vars */) = 0
${MMAP('0x10000')}
clone(child_stack=NULL, flags=SIGCHLDstrace: Process 8 attached
, child_tidptr=0x7f) = 8
[pid     8] munmap(0x10000, 4096hello
) = 0
[pid     7] +++ exited with 0 +++
Your name? ${MMAP('0x20000')}`;
    expect((await commands(log)).slice(2)).toEqual([
      'sh-7: fork sh-8',
      'sh-8: munmap anon[0]',
      'sh-8: mmap anon2 2p r at=0x20000',
    ]);
    expect((await importText(log)).notes.warnings).toMatchObject([
      { place: { line: 5 }, message: expect.stringContaining('read as munmap(0x10000, 4096)') },
    ]);
  });

  test('a pid with no birth is asked about', async () => {
    const log = `7 ${MMAP('0x10000')}\n8 ${MMAP('0x20000')}`;
    await expect(importText(log)).rejects.toThrow('2:1: the log does not show how pid 8 began');
    expect(await commands(log, { strangers: 'threads' })).toContain('pid-7: thread pid-8');
    expect(await commands(log, { strangers: 'processes' })).toContainEqual(
      expect.stringMatching(/^spawn pid-8 /),
    );
  });

  test.each([
    ['processes', /how 1 pid began.*taken as a process, and starts empty.*%process/],
    ['threads', /how 1 pid began.*taken as a thread.*%process/],
  ])('the remarks and the header state that such pids are taken as %s', async (strangers, said) => {
    const log = `7 ${MMAP('0x10000')}\n8 ${MMAP('0x20000')}`;
    const { scenario, remarks } = await importText(log, { strangers });
    expect(remarks.join(' ')).toMatch(said);
    expect(scenario.replaceAll('\n# ', ' ')).toMatch(said);
  });

  test.each([
    ['', '+++ exited with 0 +++', 'the process'],
    ['', 'exit_group(0) = ?', 'the process'],
    ['7 ', '+++ killed by SIGKILL +++', 'pid 7'],
  ])('two logs in one file are refused: %j, %s', async (pid, end, who) => {
    const log = `${pid}${MMAP('0x10000')}\n${pid}${end}\n`;
    await expect(importText(log + log)).rejects.toThrow(`3:1: ${who} ended at line 2`);
  });

  test('a pid may be used again after a fork', async () => {
    const life = `7 fork() = 8\n8 ${MMAP('0x10000')}\n8 +++ exited with 0 +++\n`;
    expect((await imported(life + life)).scenario.match(/: fork /g)).toHaveLength(2);
  });

  test.each([
    'done(ok',
    'say("hi',
    'open(file',
    'exit(',
    '--- ',
    '+++ b/file ',
    '    open(path)\n',
    '    exit(1)\n',
    '+++ b/file\n',
    '42',
  ])('output of %j hides no call', async (output) => {
    const log = `${MMAP('0x10000')}\n${output}${MMAP('0x20000')}\n${MMAP('0x30000')}`;
    const { processes, scenario } = await imported(log);
    expect(processes.app.vmas.map(({ start }) => start)).toEqual(['0x10000', '0x20000', '0x30000']);
    expect(scenario).not.toContain('exits here');
  });

  test('a call inside a string is no call', async () => {
    const log = `${MMAP('0x10000')}\nwrite(1, "munmap(0x10000, 8192) = 0", 25) = 25`;
    expect((await commands(log)).at(-1)).toContain('mmap anon');
  });

  test('an mremap that leaves its source mapped makes a second mapping like it', async () => {
    const { processes } = await imported(`${MMAP('0x10000')}
mprotect(0x11000, 4096, PROT_READ|PROT_WRITE) = 0
mremap(0x11000, 4096, 4096, MREMAP_MAYMOVE|MREMAP_DONTUNMAP) = 0x20000
${MMAP('0x30000', 'MAP_SHARED, 3</a>, 0x2000')}
mremap(0x31000, 0, 8192, MREMAP_MAYMOVE) = 0x40000`);
    expect(processes.app.vmas.map(plain).map(Object.values)).toEqual([
      [0x10000, 0x11000, 'r--p', undefined],
      [0x11000, 0x12000, 'rw-p', undefined],
      [0x20000, 0x21000, 'rw-p', undefined],
      [0x30000, 0x32000, 'r--s', 0x2000],
      [0x40000, 0x42000, 'r--s', 0x3000],
    ]);
  });

  test('a child does not inherit what has MADV_DONTFORK', async () => {
    const log = `7 ${MMAP('0x10000')}\n7 madvise(0x11000, 4096, MADV_DONTFORK) = 0\n7 fork() = 8\n8 +++ exited with 0 +++`;
    const { processes } = await imported(log);
    expect(Object.values(processes).map(({ vmas }) => vmas[0].end)).toEqual(['0x12000', '0x11000']);
  });

  test.each([
    ['% time     seconds  usecs/call     calls    errors syscall', 'without -c'],
    ['close(255)      = 0\n+++ exited with 0 +++', 'not with -ff'],
  ])('%j is refused with advice', (log, advice) => expect(importText(log)).rejects.toThrow(advice));

  test('a path stays a comment, whatever it holds', async () => {
    const log = `execve("/bin/end", [], 0x1) = 0\nopenat(AT_FDCWD, "/x/caf\\303\\251 {1}\\nspawn evil #", O_RDONLY) = 3\n${MMAP('0xffff80000000', 'MAP_SHARED, 3, 0x2000')}`;
    expect(await commands(log)).toEqual([
      'file cafe_1_spawn_evil 4p  # /x/café {1}\ufffdspawn evil #',
      'spawn end',
      'end: mmap cafe_1_spawn_evil 2p r shared file=cafe_1_spawn_evil offset=2p at=0xffff80000000',
    ]);
  });

  test('what is passed over is counted, and an unreadable line is named', async () => {
    const log = `${MMAP('0x10000')}\n${MMAP('-1 ENOMEM (Cannot allocate memory)')}\nmprotect(0x50000, 4096, PROT_READ) = 0\nmunmap(0x10zz) = 0\ngetpid() = 4\ngetuid() = 0`;
    const { notes } = await importText(log);
    expect(
      describeNotes(notes).map((it) => it.replace(/(?<=^\d \w+ \w+) .*at line/, ' @')),
    ).toEqual([
      '2 system calls @ 5)',
      '1 failed call @ 2)',
      '1 call on @ 3)',
      '1 unreadable line @ 4)',
    ]);
    expect(notes.warnings[0].place.line).toBe(4);
  });

  test('of 100,000 calls makes a scenario that runs, and one of a million and more is refused', async () => {
    const at = (it) => `0x${(0x7f0000000000 - 16384 * it).toString(16)}`;
    const calls = Array.from(
      { length: 100_000 },
      (_, it) => `1234567 ${it % 4 < 3 ? MMAP(at(it)) : `munmap(${at(it - 2)}, 8192) = 0`}`,
    );
    const { scenario } = await importText(calls.join('\n'));
    expect((await runScenario(compile(scenario))).report.counters.nr_vmas).toBe(50_000);
    await expect(importText(`${calls[0]}${'\n'.repeat(1_000_001)}`)).rejects.toThrow(
      'limited to 1,000,000 lines',
    );
  }, 60_000);
});

describe('/proc/PID', () => {
  test.each(['pipeline.maps', 'python.maps', 'threads.maps', 'node.maps', 'python.smaps'])(
    '%s gives the very same VMAs',
    async (name) => {
      const [{ vmas }] = Object.values((await imported(read(name))).processes);
      expect(vmas.map(plain)).toEqual(
        linesIn(read(name))
          .filter(({ path }) => path !== '[vsyscall]')
          .map(plain),
      );
    },
  );

  test('smaps gives each VMA its RSS', async () => {
    const [{ vmas, pages }] = Object.values((await imported(read('python.smaps'))).processes);
    const addresses = Object.keys(pages).map(Number);
    const rss = vmas.map(
      ({ start, end }) =>
        4 * addresses.filter((it) => it >= Number(start) && it < Number(end)).length,
    );
    expect(rss).toEqual(
      [...read('python.smaps').matchAll(/^Rss: +(\d+)/gm)]
        .map(([, it]) => Number(it))
        .slice(0, vmas.length),
    );
  });

  test('swap, odd paths and [vsyscall]', async () => {
    const { scenario, notes } =
      await importText(`00400000-00408000 r--p 00001000 08:01 12   /a b/c  d (deleted)
Rss: 12 kB
Anonymous: 4 kB
Swap: 8 kB
ffffffffff600000-ffffffffff601000 --xp 00000000 00:00 0  [vsyscall]
Rss: 0 kB`);
    const [{ pages, vmas }] = Object.values((await run(scenario)).processes);
    expect(Object.values(pages).map(({ state }) => state)).toEqual([
      'anon',
      'file',
      'file',
      'swap',
      'swap',
    ]);
    expect([vmas[0].perms, describeNotes(notes)]).toEqual([
      'r--p',
      [expect.stringContaining('[vsyscall]')],
    ]);
    expect(scenario).toContain('file c_d 9p  # /a b/c  d (deleted)');
  });

  const LINE = (range, path = '') => `${range} rw-p 00000000 00:00 0 ${path}\n`;

  test.each([
    [LINE('5000-6000') + LINE('1000-2000'), '2:1: the addresses go back down after line 1'],
    [LINE('1000-2000', '[stack]') + LINE('5000-6000', '[stack]'), '2:1: line 1 has a [stack] too'],
  ])('two processes that do not overlap are refused', (text, message) =>
    expect(importText(text)).rejects.toThrow(message),
  );

  test.each([
    ['13000-15000', [0x13000, 0x15000]],
    ['12000-16000', [0x12000, 0x16000]],
  ])('of a VMA that is printed again as %s, the later line counts', async (range, span) => {
    const { processes, notes } = await imported(
      LINE('13000-15000', '[stack]') + LINE(range, '[stack]'),
    );
    expect(processes.app.vmas.map(({ start, end }) => [start, end].map(Number))).toEqual([span]);
    expect(notes.warnings).toMatchObject([{ place: { line: 2 } }]);
  });

  test('smaps with more in RAM than the app can step through says so', async () => {
    const remarksFor = async (gib) =>
      (await importText(`${LINE('100000000-300000000')}Rss: ${gib * 2 ** 20} kB`)).remarks.join();
    expect(await remarksFor(4)).not.toContain('may stop early');
    expect(await remarksFor(5)).toContain('may stop early');
  });

  test('smaps that is cut off says so', async () => {
    const { notes, remarks } = await importText(
      `${LINE('1000-2000')}Rss: 4 kB\n${LINE('5000-6000')}`,
    );
    expect(notes.warnings).toMatchObject([{ place: { line: 3 } }]);
    expect(remarks.at(-1)).toContain('only a part of the process');
  });

  test('the maps of two processes are refused', () =>
    expect(importText(read('perl.maps').repeat(2))).rejects.toThrow(
      'give the maps of one process',
    ));
});

test("meminfo's parts add up to its total, with shared memory and dirty pages counted once", async () => {
  const figures = {
    MemTotal: 1000,
    MemFree: 100,
    Cached: 450,
    'Active(anon)': 300,
    'Inactive(anon)': 100,
    'Active(file)': 150,
    'Inactive(file)': 250,
    Dirty: 30,
    AnonPages: 350,
    Shmem: 50,
    SReclaimable: 40,
    PageTables: 10,
  };
  const { ram } = await importText(
    Object.entries(figures)
      .map(([key, it]) => `${key}: ${it} kB`)
      .join('\r\n'),
  );
  expect(ram.parts.map(({ fate, size }) => `${fate} ${size / 1024}`)).toEqual([
    'stays 10',
    'stays 50',
    'swap 350',
    'swap 50',
    'cache 30',
    'cache 370',
    'cache 40',
    'free 100',
  ]);
});

test.each([
  ['dmesg', (it) => it],
  ['dmesg -t', (it) => it.replace(/^\[.*?\] /gm, '')],
  ['journalctl', (it) => it.replace(/^\[.*?\]/gm, 'Dec 31 04:10:00 box kernel:')],
])("in the form of %s, the core's scores choose whom Linux 6.1 killed", async (_, form) => {
  const { reports } = await importText(form(readFileSync('public/imports/oom.txt', 'utf8')));
  expect(
    reports.map(({ asker, cgroup, victim, suspects, ram }) => [
      asker,
      cgroup,
      victim.name,
      suspects[0].name,
      ram.total / 4096,
    ]),
  ).toEqual([
    ['php-fpm', '/web', 'php-fpm', 'php-fpm', 16384],
    ['python3', undefined, 'Web Content', 'Web Content', 130942 - 13840],
  ]);
  // 28,329 pages, 65 of tables, and 200 thousandths of 117,102.
  expect(reports[1].suspects[0].score / 4096).toBe(28329 + 65 + 200 * 117);
  expect(whyChosen(reports[1])[1]).toContain('postgres held more');
});
