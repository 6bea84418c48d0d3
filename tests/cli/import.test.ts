// `mmscope import`, as it is piped.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

const mmscope = (args, input) =>
  spawnSync('node', ['dist/cli.js', ...args], { input, encoding: 'utf8' });

test('what it prints is a scenario that runs, with the RSS of the smaps', () => {
  const { stdout, stderr } = mmscope(['import', 'public/imports/python.smaps']);
  const [{ rss }] = Object.values(
    JSON.parse(
      spawnSync('node', ['dist/cli.js', 'run', '-', '--json', '--state'], {
        input: stdout,
        maxBuffer: 2 ** 26,
      }).stdout,
    ).processes,
  );
  expect([stderr, `RSS is ${(rss / 2 ** 20).toFixed(1)} MiB`]).toEqual([
    '',
    /RSS is \S+ MiB/.exec(stdout)[0],
  ]);
});

test('a run of what came from strace says that RSS is not known', () => {
  const scenario = mmscope(['import', 'public/imports/python.strace']).stdout;
  const { stdout } = mmscope(['run', '-'], scenario);
  expect(stdout).toMatch(/ VMAs +RSS is not known\n/);
  expect(stdout).not.toContain('pages mapped');
  expect(JSON.parse(mmscope(['run', '-', '--json'], scenario).stdout).settings.residency).toBe(
    'unknown',
  );
});

test.each([
  ['hello', 2, '-: this is not the output of strace'],
  ['1 brk(NULL) = 0x1000\n2 brk(NULL) = 0x1000', 2, '-:2:1: the log does not show how pid 2 began'],
  ['1000-2000 r--p 0 00:00 0\n\u001b]0;x', 0, '-:2:1: warning: '],
])('%j gives status %d and a message', (input, status, message) => {
  const result = mmscope(['import', '-'], input);
  expect([result.status, result.stderr]).toEqual([status, expect.stringContaining(message)]);
  expect(result.stdout + result.stderr).not.toContain('\u001b');
});

test('an endless file is refused', () => {
  expect(mmscope(['import', '/dev/zero']).stderr).toContain('limited to 64 MiB');
});
