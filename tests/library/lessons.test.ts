import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseLesson } from '../../lib/lesson/index.ts';
import { compile, runScenario } from '../../lib/scenario/index.ts';
import { filesUnder } from '../../scripts/lib/files.ts';
import { complaint } from '../support/run.ts';

const HEADER = '---\ntitle: T\n---\n';
const PART = '## One\n```scenario\nspawn p\n```\n';

test.each(filesUnder('lessons', '.scn'))('every expect in %s holds', async (path) => {
  const program = compile(readFileSync(path, 'utf8'));
  const { failures, results } = (await runScenario(program, { state: true })).report;
  expect(failures).toEqual([]);
  expect(results.length).toBeGreaterThan(2);
});

test('views carry on to later parts, and the pace does not', () => {
  const { parts } = parseLesson(`${HEADER}${PART}::stage{views="memory tlb" pace=line}\n${PART}`);
  expect(parts.map(({ views, pace }) => [views, pace])).toEqual([
    [['memory', 'tlb'], 'line'],
    [['memory', 'tlb'], 'step'],
  ]);
});

test("a mistake in a scenario block is placed by the lesson file's lines", async () => {
  const { scenario } = parseLesson(`${HEADER}${PART}\nText.\n\n\`\`\`scenario\np: frok c\n\`\`\``);
  expect(await complaint(scenario)).toMatch(/^12:4: /);
});

test('a colon in prose is not a directive', () => {
  expect(parseLesson(`${HEADER}Try parent:fork\n${PART}`).introduction[0].children).toEqual([
    { type: 'text', value: 'Try parent:fork' },
  ]);
});

test('blank lines above the header move no line', () => {
  const { title, parts } = parseLesson(`\n \n${HEADER}${PART}`);
  expect([title, parts[0].line]).toEqual(['T', 6]);
});

test('CRLF, a byte-order mark and non-breaking spaces change nothing', () => {
  const text = readFileSync('lessons/fork-and-cow.md', 'utf8');
  expect(parseLesson(`\uFEFF${text.replaceAll('\n', '\r\n').replaceAll(' ', '\u00A0')}`)).toEqual(
    parseLesson(text),
  );
});

test.each([
  [PART, '1:1: expected a header'],
  [`${HEADER}::stage{pace=line}\n${PART}`, '4:1: expected a "## heading" before this line'],
  [`---\ntitle: T\nformat: 2\n---\n${PART}`, 'reads format 1'],
  [`---\ntitle: T\ntitle: U\n---\n${PART}`, '3:1: Map keys must be unique'],
  [
    `---\ntitle: T\nminuts: 5\n---\n${PART}`,
    '3:1: "minuts" is not a key of the header; did you mean "minutes"?',
  ],
  [`---\ntitle: T\n\naims: one\n---\n${PART}`, '4:1: in the header, aims: expected a list'],
  [`---\norder: 1\n---\n${PART}`, '1:1: expected a title'],
  [`---\ntitle: *t\n---\n${PART}`, '2:8: the alias "*t" has no anchor'],
  [`${HEADER}${PART}${'>'.repeat(100_000)} deep`, '8:1: text is limited to 32 levels'],
  [`${HEADER}${PART}${'- '.repeat(20_000)}deep`, '8:1: text is limited to 32 levels'],
  [`${HEADER}${PART}${':::a\n'.repeat(5000)}`, '40:1: text is limited to 32 levels'],
  [`${HEADER}${PART}${'*a '.repeat(40)}b${'*'.repeat(40)}`, 'text is limited to 32 levels'],
  [`${HEADER}${PART}${'[a]('.repeat(20_000)}`, '8:1: a lesson is limited to 200 links'],
  [`${HEADER}${PART}Hello <script>alert(1)</script>`, '8:7: a lesson cannot have html here'],
  [`${HEADER}${PART}![x](https://example.org/x.png)`, '8:1: a lesson cannot have image here'],
  [`${HEADER}${PART}[x](javascript:alert(1))`, '8:1: a link must start with'],
  [
    `${HEADER}${PART}::stage{views=anon_vma}`,
    '8:1: expected a view, not "anon_vma"; did you mean "anon_vmas"?',
  ],
  [`${HEADER}${PART}:::predict\nWhy?\n- [ ] a\n- [ ] b\n:::`, '10:1: expected exactly one answer'],
  [`${HEADER}${PART}## Two\nOnly words.`, '8:1: expected a scenario block'],
])('bad lesson %# is refused', (text, message) => {
  expect(() => parseLesson(text)).toThrow(message);
});
