import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { LESSON, mmscope } from '../support/cli.ts';

const root = mkdtempSync(join(tmpdir(), 'mmscope '));
afterAll(() => rmSync(root, { recursive: true }));

function folderOf(name, files) {
  mkdirSync(join(root, name));
  for (const [file, text] of Object.entries(files)) writeFileSync(join(root, name, file), text);
  return join(root, name);
}

test("a site has the folder's lessons, and none of its other files", () => {
  const files = { 'week 1.md': LESSON, 'marks.md': '# Marks', 'exam.yaml': 'answer: 4' };
  const output = join(root, 'published');
  const { status, stdout } = mmscope([
    'site',
    folderOf('good', files),
    '-o',
    output,
    '--name',
    'OS & more',
  ]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Passing over marks\.md.*#\/lessons\/week%201/s);
  expect(readdirSync(join(output, 'folder')).sort()).toEqual(['index.json', 'week 1.md']);
  expect(readFileSync(join(output, 'index.html'), 'utf8')).toMatch(/content="OS &\S+; more" \/>/);
});

test('a lesson that fails its check stops the site', () => {
  const course = folderOf('wrong', { 'a.md': LESSON.replace('[two]', '[three]') });
  const { status, stderr } = mmscope(['site', course, '-o', join(root, 'unpublished')]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/a\.md:\d+/);
  expect(existsSync(join(root, 'unpublished'))).toBe(false);
});

test('a link to a file that is not published leads nowhere', () => {
  const lesson = LESSON.replace('An introduction.', '[This](#/lessons/a), [that](#/lessons/b).');
  const course = folderOf('linked', { 'a.md': lesson, 'b.md': '# Notes' });
  const { status, stderr } = mmscope(['site', course, '--strict', '-o', join(root, 'unlinked')]);
  expect(status).toBe(1);
  expect(stderr.match(/no lesson is named "\w"/g)).toEqual(['no lesson is named "b"']);
});

test('a folder that holds anything is not written to', () => {
  const output = folderOf('used', { 'index.html': 'mine' });
  for (const path of [output, `${root}/absent/../used`, join(output, 'index.html')]) {
    const { status, stderr } = mmscope(['site', '-o', path]);
    expect([status, stderr]).toEqual([2, `${path}: expected a new or empty folder\n`]);
  }
  expect(readFileSync(join(output, 'index.html'), 'utf8')).toBe('mine');
});

test('a name with no lessons to bear it is refused', () => {
  const { status, stderr } = mmscope(['site', '--name', 'OS 101', '-o', join(root, 'nameless')]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('--name needs a folder')]);
});
