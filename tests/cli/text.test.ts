// A user's text is shown as text, wherever the command line puts it.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { LESSON, mmscope } from '../support/cli.ts';

const folder = mkdtempSync(join(tmpdir(), 'mmscope-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Clears the screen, in the one form of that code which every file system allows in a name. */
const CLEAR = '\x9b2J';

function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

test("no file's name or contents can steer the terminal through check or mark", () => {
  const answers = readFileSync('tests/released/answers.json', 'utf8').replace('Zoë', CLEAR);
  const checked = mmscope([
    'check',
    file(`${CLEAR}.scn`, 'spawn p\nexpect pgfault == 1'),
    file(`${CLEAR}.md`, LESSON.replace('"pgfault"', `"count(processes[name == '${CLEAR}'])"`)),
    join(folder, `${CLEAR}-absent`),
  ]);
  const marked = mmscope(['mark', '--json', file(`${CLEAR}.json`, answers)]);
  expect(checked.stderr).toContain("name == '\uFFFD2J']) is 0");
  expect(JSON.parse(marked.stdout)[0].name).toBe(CLEAR);
  expect(checked.stdout + checked.stderr + marked.stdout).toMatch(/^[\P{Cc}\n]+$/u);
});

test("a lesson's title cannot end the title of its exported page", () => {
  const lesson = file('title.md', LESSON.replace('Ours', '</title><script>alert(1)</script>'));
  mmscope(['export', lesson, '-o', join(folder, 'page.html')]);
  const page = readFileSync(join(folder, 'page.html'), 'utf8');
  // Inside our script, only the end of a script would mean anything.
  expect(page.slice(0, page.indexOf('</main>')).match(/<\/?(title|script)>/g)).toEqual([
    '<title>',
    '</title>',
  ]);
  expect(page.match(/<\/script>/g)).toHaveLength(1);
});
