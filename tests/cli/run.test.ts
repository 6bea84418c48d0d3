import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { mmscope } from '../support/cli.ts';

const COW = 'tests/recordings/x86-64/copy-on-write.scn';
const folder = mkdtempSync(join(tmpdir(), 'mmscope-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(text) {
  const path = join(folder, 'case.scn');
  writeFileSync(path, text);
  return path;
}

test('the summary says what each line did', () => {
  const { status, stdout } = mmscope(['run', COW]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/7 +child: write heap\[1\] 42 +1 fault, 1 page copied/);
  expect(stdout).toMatch(/child: read heap +read 7 42 7 7/);
  expect(stdout).toMatch(/cow_copies +2 /);
  expect(stdout).not.toContain('Address space');
  expect(mmscope(['run', COW, '--state']).stdout).toContain('Address space of child');
});

test('a loop is summed on its own line', () => {
  const text = 'spawn p\np: mmap h 2p rw\nrepeat 3 as i\np: write h[{i}]\nend';
  expect(mmscope(['run', '-'], text).stdout).toContain('ran 3 times, SIGSEGV 1 time, 2 faults');
});

test('--json has settings and counters, and --state adds the rest', () => {
  const report = JSON.parse(mmscope(['run', COW, '--json']).stdout);
  expect(Object.keys(report)).toEqual([
    'settings',
    'parameters',
    'counters',
    'time',
    'locks',
    'profile',
    'samples',
    'oom_victims',
    'cgroups',
    'failures',
  ]);
  expect(report.settings).toMatchObject({ arch: 'x86-64', ram: 64 * 2 ** 20, era: '6.1' });
  const { results, processes } = JSON.parse(
    mmscope(['run', COW, '--json', '--state', '--check']).stdout,
  );
  expect(results).toHaveLength(8);
  expect(processes.child.pages['0x10001000']).toMatchObject({ state: 'anon', mapcount: 1 });
});

test('--set wins over the file', () => {
  const args = [
    'run',
    saved('set ram 1M'),
    '--json',
    '--set',
    'ram=2m',
    '--set',
    'layout=BottomUp',
  ];
  const { settings, counters } = JSON.parse(mmscope(args).stdout);
  expect([settings.layout, counters.nr_free_pages]).toEqual(['bottomup', 511]);
});

test('a failed expect exits 1, names its place and still reports', () => {
  const path = saved('spawn p\n  expect pgfault == 1');
  const { status, stdout, stderr } = mmscope(['run', path, '--json']);
  expect([status, stderr]).toEqual([1, `${path}:2:3: expected pgfault == 1, but it is 0\n`]);
  expect(JSON.parse(stdout).failures).toHaveLength(1);
});

test.each([
  ['spawn p\np: frok c', ':2:4: expected a command, not "frok"; did you mean "fork"?\n'],
  ['spawn p\nspawn p', ':2:7: there is already a process named "p", from line 1\n'],
])('%j exits 2 with its place and no report', (text, message) => {
  const path = saved(text);
  expect(mmscope(['run', path, '--json'])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: path + message,
  });
});

test.each([
  [['run', 'absent.scn'], 'absent.scn: there is no such file'],
  [['run', 'tests'], 'this is a folder'],
  [['run', '/dev/zero'], 'limit of 8 MiB'],
  [['run', COW, '--set', 'ram'], 'Expected KEY=VALUE'],
  [['run', COW, '--set', 'rma=1M'], 'did you mean "ram"?'],
  [['run', COW, '--jsno'], 'Did you mean --json?'],
  [['export', 'fork-and-caw', '-o', 'x.html'], 'did you mean "fork-and-cow"?'],
  [['export', 'fork-and-cow'], '--output'],
  [['export', 'fork-and-cow', '-o', 'absent/x.html'], 'absent/x.html: there is no such'],
  [['export', COW, '-o', 'x.html', '--from', '99'], 'there is no command 99'],
  [['export', COW, '-o', 'x.html', '--at', '5:pagefault'], 'did you mean "page_fault"?'],
  [['export', COW, '-o', COW], 'would overwrite its source'],
  [['export', 'README.md', '-o', 'x.html'], 'README.md:3:1: expected'],
  [['serve', '--port', 'x'], 'Expected a number'],
  [[], 'Usage'],
])('%j exits 2', (args, message) => {
  const { status, stderr } = mmscope(args);
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});
