// What the command line refuses, or warns of, in place of going quietly wrong.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { FOLDER_PATH } from '../../lib/lesson/index.ts';
import { LESSON, mmscope, serving } from '../support/cli.ts';

const folder = mkdtempSync(join(tmpdir(), 'mmscope-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const SCENARIO = file('a.scn', 'spawn p\np: mmap a 1p rw\np: write a\n');
const PAGE = join(folder, 'page.html');

test('export replaces only an empty file or an earlier export, unless forced', () => {
  const notes = file('notes.txt', '<!doctype html>\nMy notes, with an <mm-scope>');
  expect(mmscope(['export', SCENARIO, '-o', notes])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--force'),
  });
  expect(readFileSync(notes, 'utf8')).toContain('My notes');
  const empty = file('empty.html', '');
  const statuses = [[empty], [empty], [notes, '--force'], [SCENARIO, '--force']].map(
    (more) => mmscope(['export', SCENARIO, '-o', ...more]).status,
  );
  expect(statuses).toEqual([0, 0, 0, 2]);
});

test.each([
  [[SCENARIO, '--compare', 'arch=arm7'], 'on the right machine'],
  [[file('empty.scn', '# nothing\n')], 'runs no command'],
  [[SCENARIO, '--from', '3', '--at', '2'], 'before the first step'],
  [[SCENARIO, '--to', '2', '--at', '3'], 'after the last step'],
  [[SCENARIO, '--at', '9'], 'there is no command 9'],
])('export %j would make a dead page', (args, words) => {
  expect(mmscope(['export', ...args, '-o', PAGE])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(words),
  });
  expect(existsSync(PAGE)).toBe(false);
});

test('export reports a failing expect, and its page has the text and the licences', () => {
  const text = readFileSync('tests/cases/lessons/windows-1252.md', 'latin1').replace(
    '== 0',
    '== 5',
  );
  const lesson = file('failing.txt', Buffer.from(text, 'latin1'));
  const page = join(folder, 'failing.html');
  const { status, stderr } = mmscope(['export', lesson, '-o', page]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('expected cow_copies == 5')]);
  expect(readFileSync(page, 'utf8')).toContain('<title>The child’s “page” – 5€</title>');
  expect(readFileSync(page, 'utf8')).toMatch(
    /\nreact-dom [\d.]+ \(MIT\)\n\nMIT License\n\nCopyright/,
  );
});

test.each([
  ['dist/mmscope.js', 'comlink'],
  ['dist/site/licences.txt', 'd3-dsv'],
  ['dist/cli.js', 'commander'],
  ['dist/index.js', 'fzstd'],
])('%s has the notice of %s', (path, name) => {
  expect(readFileSync(path, 'utf8')).toMatch(new RegExp(`^${name} [\\d.]+ \\(.+\\)$`, 'm'));
});

test('a setting given twice gets a warning, wherever it was given', () => {
  const twice = file('twice.scn', 'set ram 1M\nset ram 2M\nspawn p\n');
  expect(mmscope(['run', twice])).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/twice.scn:2:9: warning: ram is set twice/),
  });
  expect(mmscope(['run', SCENARIO, '--set', 'ram=1M', '--set', 'RAM=2M']).stderr).toContain(
    'given twice',
  );
  expect(mmscope(['check', '--strict', twice]).status).toBe(1);
});

test('check knows the lessons beside a file, and --strict fails on a near miss', () => {
  file('week1.md', LESSON);
  const next = file('week2.md', LESSON.replace('title:', 'needs: [week1, tlb]\ntitle:'));
  expect(mmscope(['check', '--strict', next])).toMatchObject({ status: 0, stderr: '' });
  const statuses = [[], ['--strict']].map(
    (it) => mmscope(['check', ...it, 'tests/cases/lessons/misspelt-fence.md']).status,
  );
  expect(statuses).toEqual([0, 1]);
});

test('serve does not serve a file that it passes over', async () => {
  file('week1.md', LESSON);
  file('solutions.md', '# The answers');
  const { url, stop } = await serving(folder);
  try {
    const statusOf = async (name) => (await fetch(`${url}${FOLDER_PATH}${name}.md`)).status;
    expect([await statusOf('week1'), await statusOf('solutions')]).toEqual([200, 404]);
  } finally {
    stop();
  }
});

test('mark flags a short file and a student with two, and marks all on the same questions', () => {
  const { questions } = JSON.parse(
    mmscope(['exercises', '--seed', 's', '--kinds', 'faults', '--key', '--json']).stdout,
  );
  const answers = { 'faults-1': questions[0].answer };
  const files = [
    ['Ada', 4],
    ['Bo', 1],
    ['Cy', 4],
    [' ada', 4],
    ['', 4],
  ].map(([name, count], index) =>
    file(
      `${index}.json`,
      JSON.stringify({ format: 1, name, seed: 's', kinds: ['faults'], count, answers }),
    ),
  );
  const { status, stdout, stderr } = mmscope(['mark', '--json', ...files]);
  expect(status).toBe(0);
  expect(JSON.parse(stdout).map(({ score, flags }) => [score, ...flags])).toEqual([
    [0.25, 'duplicate'],
    [0.25, 'questions'],
    [0.25],
    [0.25, 'duplicate'],
    [0.25, 'unnamed'],
  ]);
  expect(stderr.match(/^.*?\d\.json/gm)).toEqual(files.toSpliced(2, 1));
  expect(mmscope(['mark', '--csv', ...files]).stdout).toMatch(
    /,flags\r\n.*,duplicate\r\n.*,questions\r\n/,
  );
  expect(mmscope(['mark', ...files]).stdout).toMatch(/Bo +s +1 of 4 +1 +questions/);
});

test("a benchmark's CSV records the parameters that were changed", () => {
  const { stdout } = mmscope(['bench', 'thousand-children', '--set', 'children=20', '--csv']);
  expect(stdout).toMatch(/\r\nparameter,children,,changed,quick,,20,/);
});
