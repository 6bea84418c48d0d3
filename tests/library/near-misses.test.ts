// Lessons and addresses that are nearly right.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkLesson } from '../../lib/check/index.ts';
import { parseLesson } from '../../lib/lesson/index.ts';
import { noticesOnRoute, parseRoute } from '../../lib/link/index.ts';
import { decodeText, formatProblem } from '../../lib/text/index.ts';
import { contentsOf } from '../support/released.ts';

const read = (name) => decodeText(readFileSync(`tests/cases/lessons/${name}.md`));
const CLEAN = read('era-number');
const KNOWN = { lesson: ['first-page-fault'], benchmark: ['aim7'] };
const warningsOf = async (text) =>
  (await checkLesson(text, KNOWN)).warnings.map((it) => formatProblem(it));
const partsOf = (text) => contentsOf(parseLesson(text)).parts;
const lineOf = (text, words) => text.split('\n').findIndex((line) => line.includes(words)) + 1;

test.each([
  [read('spaced-predict')],
  [read('stage-space')],
  [CLEAN.replace(':::predict', '::: {.predict}').replace(':::recap', '::: Recap :::')],
  [
    CLEAN.replace(
      '::stage{views="memory anon_vmas source"',
      ':: stage{views=“memory anon_vmas source”',
    ),
  ],
])('spelling %# of the directives means the same', async (text) => {
  expect(partsOf(text)).toEqual(partsOf(CLEAN));
  expect(await warningsOf(text)).toEqual([]);
});

test("the header's text is as it was typed", () => {
  expect(parseLesson(CLEAN).era).toBe('4.10');
  expect(parseLesson(CLEAN.replace('Sharing a page', '0x10')).title).toBe('0x10');
  expect(parseLesson(read('windows-1252')).title).toBe('The child’s “page” – 5€');
  expect(() => parseLesson(read('colon-in-title'))).toThrow(/^3:8: .*put the title in quotes/);
});

test('a table is a table', () => {
  expect(parseLesson(read('table')).parts[0].prose[0]).toMatchObject({
    type: 'table',
    children: { length: 2 },
  });
});

const withLine = (line) => CLEAN.replace('A few sentences.', line);

test.each([
  [read('indented-scenario'), '  ```scenario', 'inside a list'],
  [read('misspelt-fence'), '```scenaro', 'did you mean "scenario"'],
  [read('title-hash'), 'Lab #3', 'put the text in quotes'],
  [withLine('```Scenario\nspawn q\n```'), 'Scenario', 'not run'],
  [withLine('Text\n::stage{pace=line'), 'pace=line', 'shown as text'],
  [withLine('::: predikt\nWhy?\n:::'), 'predikt', 'shown as text'],
  [withLine('##Another part'), '##An', 'a space after'],
  [withLine('    ::stage{pace=line}'), 'pace=line', 'indented'],
  [withLine('[See](#/lessons/first-page-falt)'), 'falt', 'did you mean "first-page-fault"'],
  [withLine('[See](#/benchmarks/aim9)'), 'aim9', 'no benchmark is named'],
  [withLine('[See](#/lesson/first-page-fault)'), '#/lesson/', 'no page'],
  [withLine('[See](#/lessons/first-page-fault?at=3:page_falt)'), 'falt', 'no event'],
  [CLEAN.replace('[first-page-fault]', '[first-page-fault, forks]'), 'forks', 'no lesson is named'],
  [CLEAN.replace('spawn parent', 'set ram 1M\nset RAM 2M\nspawn parent'), 'RAM 2M', 'set twice'],
  // It opened in format 1, as text, so a mistake in it may not close the lesson.
  [read('spaced-predict').replace('[x]', '[ ]'), '- [ ] One', 'exactly one answer'],
])('near miss %# opens, with a warning at %s', async (text, where, words) => {
  const warning = (await warningsOf(text)).find((it) => it.includes(words));
  expect(warning).toMatch(new RegExp(`^${lineOf(text, where)}:`));
});

test('a directive in a block of code is left as it is', () => {
  const { prose } = parseLesson(withLine('```text\n::: predict\n```')).parts[0];
  expect(prose[0].value).toBe('::: predict');
});

test.each([
  ['#/exercises?sed=week3', ['did you mean "seed"']],
  ['#/exercises?seed=a&seed=b', ['given twice']],
  ['#/lessons/tlb?at=6:page_falt&veiws=tlb', ['"views"', '"page_fault"']],
  ['#/playground?settings=ram=1M+ram=2M', ['settings: "ram" is given twice']],
  ['#/lessons/tlb?at=6:page_fault&utm_source=mail&fbclid=1&t=5', []],
])('the notices on %s', (address, expected) => {
  expect(noticesOnRoute(parseRoute(address))).toEqual(
    expected.map((it) => expect.stringContaining(it)),
  );
});
