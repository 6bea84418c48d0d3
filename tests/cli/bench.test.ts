import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { BENCHMARK, FINDING, PROFILE, SCENARIO } from '../support/benchmark.ts';

const folder = mkdtempSync(join(tmpdir(), 'mmscope-'));
afterAll(() => rmSync(folder, { recursive: true }));

const bench = (...args) =>
  spawnSync('node', ['dist/cli.js', 'bench', ...args], { encoding: 'utf8' });

function saved(scenario = SCENARIO, benchmark = BENCHMARK) {
  writeFileSync(join(folder, 'tiny.scn'), scenario);
  writeFileSync(join(folder, 'tiny.yaml'), benchmark);
  return join(folder, 'tiny.yaml');
}

test('with no id it lists the benchmarks', () => {
  expect(bench().stdout).toMatch(/^file-server: The file server\n/);
  expect(JSON.parse(bench('--json').stdout).map(({ id }) => id)).toContain('tight-desktop');
});

test('the summary marks each figure, and a pipe gets no progress bar', () => {
  const { status, stdout, stderr } = bench(saved());
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/Faults +published +40 +10 +0\.25\n +counted +20 +20 +1\n/);
  expect(stdout).toMatch(/Pages +4 +8 +12\n +Four levels +counted +10 +20 +30\n +Middle: 2 to 10/);
  expect(stdout).toContain('smaller than the published size');
});

test('--json and --csv hold the figures of the size and parameters asked for', () => {
  const args = [saved(), '--size', 'published', '--set', 'pages=3'];
  const report = JSON.parse(bench(...args, '--json').stdout);
  expect(Object.keys(report).join(' ')).toBe(
    'id title source size parameters tables charts designs profiles finding',
  );
  expect(report).toMatchObject({
    id: 'tiny',
    size: 'published',
    parameters: { pages: 3, rounds: 5 },
  });
  expect(report.tables[0].rows[0]).toEqual({
    id: 'faults',
    label: 'Faults',
    unit: '',
    kind: 'counted',
    simulated: { wide: 45, narrow: 45 },
    published: { wide: 40, narrow: 10 },
    note: '',
    published_ranges: {},
  });
  expect(report.charts[1].lines).toEqual([
    { design: 'wide', label: '', kind: 'counted', points: [[10, 30]] },
  ]);
  expect(report.designs[1].samples.at(-1)).toMatchObject({
    name: 'end',
    counters: { pgfault: 45 },
  });
  expect(bench(...args, '--csv').stdout).toContain('totals,Faults,wide,counted,published,,45,\r\n');
});

test("the summary ranks a profile's functions, and points at the highlighted one", () => {
  expect(bench(saved(SCENARIO, BENCHMARK + PROFILE)).stdout).toMatch(
    /Kernel time \(modelled\)\n {2}Four levels\n +1 +clear_page .*%\n.*\n +\d +alloc_page .*% +<--\n +\d+ more .*\n +user time /,
  );
});

test.each([
  [['file-sever'], 'no benchmark is named "file-sever"; did you mean "file-server"?'],
  [['file-server', '--set', 'intervl=3'], 'did you mean "interval"?'],
  [
    ['file-server', '--set', 'interval=0'],
    'interval must be a whole number from 1 to 280, not "0"',
  ],
  [['file-server', '--size', 'huge'], 'quick, published'],
  [['file-server', '--json', '--csv'], 'cannot be used with'],
  [['--csv'], '--csv needs a benchmark'],
  [['missing.yaml'], 'missing.yaml: there is no such file'],
])('%j is bad usage', (args, message) => {
  expect(bench(...args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('mistakes and failures name their file and place', () => {
  const outcome = (...texts) => {
    const { status, stderr } = bench(saved(...texts));
    return `${status} ${stderr.replaceAll(folder, '')}`;
  };
  expect(outcome(SCENARIO, BENCHMARK.replace('tiny.scn', 'lost.scn'))).toMatch(
    /^2 \/tiny\.yaml:4:1: lost\.scn: there is no such file/,
  );
  expect(outcome(SCENARIO.replace('p: sleep 2s', 'p: exit'))).toMatch(/^2 \/tiny\.scn:8:/);
  expect(outcome(`${SCENARIO}expect pgfault == 20`)).toMatch(/^1 \/tiny\.scn:14:.*\n.*\n$/);
});

test('the answer and the verdict come first, and are in the JSON', () => {
  const file = saved(SCENARIO, BENCHMARK + FINDING);
  expect(bench(file).stdout).toMatch(
    /^Tiny\n +Do fewer .*\?\n\n +20 faults become 20: no fewer\.\n +Differs from the source\. The notebook/,
  );
  expect(JSON.parse(bench(file, '--json').stdout).finding).toMatchObject({ verdict: 'differs' });
});
