import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  ADDRESS,
  ADDRESS_OR_FAULT,
  amount,
  labelled,
  NUMBER,
  onePageOf,
  SOME_PAGES,
  someOf,
} from '../../lib/exercise/forms.ts';
import {
  Catalogue,
  formatQuestion,
  formatSaved,
  idOf,
  KIND_IDS,
  KINDS,
  Marker,
  parseHomework,
  parseRequest,
  parseSaved,
  scoreOf,
  slotsOf,
  toSaved,
} from '../../lib/exercise/index.ts';
import { EPISODES } from '../support/course.ts';
import { EXAMINEE } from '../support/examinee.ts';
import { inactiveList, STUDENT } from '../support/student.ts';

const SEEDS = Number(process.env.SEEDS ?? 50);

/** How often the commonest value comes up. */
function bestGuess(values) {
  return (
    Math.max(...values.map((value) => values.filter((it) => it === value).length)) / values.length
  );
}

test.each(KIND_IDS)('%s can be worked out from its text, but not guessed', async (kind) => {
  const questions = [];
  for (let seed = 0; seed < SEEDS; seed++) {
    const question = await new Catalogue().make(`s${seed}`, { kind, number: 1 + (seed % 3) });
    const text = formatQuestion(question);
    expect({ ...STUDENT, ...EXAMINEE }[kind](text), text).toBe(question.answer);
    expect(question.form.read(question.answer)).toBe(question.answer);
    questions.push({ ...question, text });
  }
  expect(bestGuess(questions.map(({ answer }) => answer))).toBeLessThanOrEqual(0.3);
  if (kind === 'evict') {
    const places = questions.map(({ text, answer }) =>
      inactiveList(text).findIndex(([page]) => page === answer),
    );
    expect(bestGuess(places)).toBeLessThanOrEqual(0.3);
  }
  expect(EPISODES.map(({ id }) => id)).toContain(KINDS[kind].lesson);
});

test('released seeds give the questions that they always did', async () => {
  const released = JSON.parse(readFileSync('tests/released/exercises.json', 'utf8'));
  const own = readFileSync('tests/released/questions/pte-address.yaml', 'utf8');
  for (const { seed, id, text, answer } of released) {
    const [, kind, number] = /(.*)-(\d+)/.exec(id);
    const question = await new Catalogue({ own }).make(seed, { kind, number: Number(number) });
    expect([formatQuestion(question), question.answer]).toEqual([text, answer]);
  }
  expect(slotsOf(parseHomework({ seed: 'x', kinds: 'all' })).map(idOf)).toEqual(
    released.slice(0, 6).map(({ id }) => id),
  );
});

test('the kinds take turns, and a larger count only adds questions', () => {
  const ids = (count) =>
    slotsOf(parseHomework({ seed: 'x', kinds: 'MMAP; copy,mmap', count })).map(idOf);
  expect(ids('')).toEqual(['mmap-1', 'copy-1']);
  expect(ids('5')).toEqual(['mmap-1', 'copy-1', 'mmap-2', 'copy-2', 'mmap-3']);
});

test('a challenge takes one turn only', () => {
  const ids = (kinds, count) => slotsOf(parseHomework({ seed: 'x', kinds, count })).map(idOf);
  expect(ids('challenge:tlb,pss', '4')).toEqual(['challenge:tlb-1', 'pss-1', 'pss-2', 'pss-3']);
  expect(() => ids('challenge:tlb', '2')).toThrow('at most 1');
});

test.each([
  [{ kinds: 'fault' }, 'did you mean "faults"?'],
  [{ kinds: 'constructor' }, 'expected translate'],
  [{ count: '5' }, 'a seed as well'],
  [{ seed: 'x', count: '0' }, 'from 1 to 100'],
  [{ seed: 'x', count: '101' }, 'from 1 to 100'],
  [{ seed: 'x', count: '1e1' }, 'from 1 to 100'],
  [{ seed: 'x'.repeat(65) }, '1 to 64 printable'],
  [{ seed: 'a\x1b[2J' }, '1 to 64 printable'],
])('the request %j is refused', (request, message) => {
  expect(() => parseRequest(request)).toThrow(message);
});

const NAMES = someOf(['ann', 'bob', 'cat']);
const PAIR = labelled(
  [
    ['a', NUMBER],
    ['b', ADDRESS],
  ],
  '',
);
const PAGES = onePageOf(['notes[3]', 'photo[0]']);

test.each([
  [
    ADDRESS,
    '0xb7fea000',
    ['B7FEA000', ' 0Xb7fe a000 ', '0x00b7fe_a000', 'b7fe,a000h', '0×b7fea000.'],
  ],
  [ADDRESS, undefined, ['', '0x', '-1', '0xb7g', '0x1 or 0x2']],
  [NUMBER, '7', ['7', ' 07 ', '7 faults', '7 VMAs.', '７']],
  [NUMBER, '1024', ['1,024', '1 024', '1\u202f024']],
  [NUMBER, undefined, ['', 'seven', '1,5', '3 4', '2.5', '-1', '3+4']],
  [NAMES, 'ann, cat', ['cat ann', 'Ann and Cat.', 'ann,cat', 'ann & cat & ann']],
  [NAMES, 'nobody', ['Nobody', 'none', 'no one']],
  [NAMES, undefined, ['', 'and', 'anne', 'ann or bob', 'ann nobody']],
  [PAGES, 'notes[3]', ['notes 3', 'Notes[3]', 'notes3', 'notes [ 3 ]', 'notes(3)']],
  [amount('KiB'), '1024', ['1,024', '1024 KiB', '1024kib', '1024.0']],
  [amount('KiB'), undefined, ['1 MiB', '1.5', '1,5', 'KiB']],
  [amount('ns', 1), '12.5', ['12.5', '12.50 ns', '12.46']],
  [ADDRESS_OR_FAULT, '4096', ['4,096', '0x1000']],
  [ADDRESS_OR_FAULT, 'fault', ['Fault', 'segfault', 'segmentation fault']],
  [SOME_PAGES, '1,2,5', ['5, 1, 2', '{1 2 5}', '125']],
  [PAIR, '7 0x1f', ['7;1F', ' 7 faults ; 0x1f', '7 0x1f']],
  [PAIR, undefined, ['7', '7;', ';1f', '7;1f;2']],
  [PAGES, undefined, ['3', 'notes', 'notes[9]', 'notes[3] photo[0]']],
])('answers are read as students type them (%#)', (form, meaning, spellings) => {
  expect(spellings.map(form.read)).toEqual(spellings.map(() => meaning));
});

describe('saved answers', () => {
  const FILE = readFileSync('tests/released/answers.json', 'utf8');
  const changed = (change) => JSON.stringify({ ...JSON.parse(FILE), ...change }, null, 2);

  test('a released file is marked as it always was, whatever score it claims', async () => {
    const saved = parseSaved(changed({ score: 1, right: 6 }));
    const marks = await new Marker(saved.seed).mark(saved, saved.answers);
    expect(marks.map(({ verdict }) => verdict).join(' ')).toBe(
      'right wrong right unreadable right unanswered',
    );
    expect(scoreOf(marks)).toEqual({ score: 0.5, right: 3, answered: 4, count: 6 });
    expect(formatSaved(toSaved(saved, saved.name, saved.answers))).toBe(FILE);
  });

  test.each([
    ['', '1:1: this is not a file of answers'],
    [FILE.slice(0, -12), /^\d+:\d+: /],
    [changed({ format: 2 }), '2:3: these answers were saved by a newer version'],
    [changed({ format: undefined }), 'expected "format": 1'],
    [changed({ seed: undefined }), '"seed" is missing'],
    [changed({ seed: 'week4' }), '4:3: these answers are for the seed "week4", not "week3"'],
    [changed({ kinds: [] }), '5:3: expected at least one kind'],
    [changed({ kinds: ['buddies'] }), '5:3: expected translate'],
    [changed({ count: 1e9 }), '13:3: expected a count from 1 to 100'],
    [changed({ answers: { 'mmap-2': '1' } }), '15:5: this homework has no question "mmap-2"'],
    [changed({ answers: { 'mmap-1': 4096 } }), '15:5: expected text, not'],
    [changed({ answers: { 'mmap-1': '1'.repeat(101) } }), '15:5: this is longer than the limit'],
    [FILE.replace('"copy-1"', '"faults-1"'), '17:5: these answers are cut off or damaged'],
    [changed({ name: ' '.repeat(70_000) }), 'the limit is 65,536 characters'],
    [`{"answers": ${'['.repeat(5000)}`, /^\d+:\d+: /],
  ])('a bad file is refused with its place (%#)', (text, message) => {
    expect(() => parseSaved(text, 'week3')).toThrow(message);
  });
});
