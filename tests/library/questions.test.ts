// An instructor's own questions, and challenges as homework.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startOf } from '../../lib/check/index.ts';
import {
  Catalogue,
  formatQuestion,
  judge,
  Marker,
  parseHomework,
  spellAttempt,
} from '../../lib/exercise/index.ts';
import { episodesOf, parseLesson } from '../../lib/lesson/index.ts';
import { EPISODES } from '../support/course.ts';

const read = (path) => readFileSync(path, 'utf8');
const PTE = read('docs/questions/pte-address.yaml');
const make = (text, number = 1) => {
  const catalogue = new Catalogue({ 'q.yaml': text });
  return catalogue.make('s', { kind: catalogue.own[0][0], number });
};

test("the simulator's answer to an instructor's question is what its prompt comes to on paper", async () => {
  const answers = new Set();
  for (let number = 1; number <= 30; number++) {
    const question = await make(PTE, number);
    const [size, table, address] = /pages of (\d+) bytes.*frame (\d+),.*reads (0x\w+)/s
      .exec(formatQuestion(question).replace(/\s+/g, ' '))
      .slice(1)
      .map(Number);
    const frame = Number(/names frame (\d+)/.exec(question.reason)[1]);
    const expected = [
      table * size + 2 * Math.floor(address / size),
      frame * size + (address % size),
    ];
    expect(judge(question, expected.map((it) => it.toString(16)).join(';'))).toBe('right');
    answers.add(question.answer);
  }
  expect(answers.size).toBeGreaterThan(25);
});

test('a word can be a parameter, and a unit may follow the answer', async () => {
  const text = read('docs/questions/loop-misses.yaml').replace('[fifo, lru, mru, opt]', '[lru]');
  const question = await make(text);
  expect(['15', '15 misses', '14'].map((it) => judge(question, it))).toEqual([
    'right',
    'right',
    'wrong',
  ]);
});

const SMALL = `format: 1
id: small
title: Small
parameters:
  pages: [3]
scenario: |
  spawn p
  p: mmap heap {pages}p rw
  p: write heap
prompt: It writes {pages} pages.
ask: How many faults?
answer: pgfault
`;

test.each([
  ['pgfault / 2\ndecimals: 1', '1.5'],
  ['pgfault == {pages}', 'yes'],
  ['command[-1].status', 'ok'],
  ['hex(pgfault * 16)', '0x30'],
])('the answer %j is %s', async (answer, expected) => {
  const question = await make(SMALL.replace('pgfault', answer));
  expect([question.answer, judge(question, expected.toUpperCase())]).toEqual([expected, 'right']);
});

test.each([
  [
    'write heap',
    'wrte heap',
    'q.yaml:9:6: expected a command, not "wrte"; did you mean "write"? (with pages 3)',
  ],
  ['p: write heap', 'p: write heap\n  expect pgfault == 9', 'q.yaml:10:3: '],
  [
    '{pages} pages',
    '{page} pages',
    'q.yaml:10:1: in "{page}": no number is named "page"; did you mean "pages"?',
  ],
  ['pgfault', 'pgfalt', 'q.yaml:12:1: this part has no "pgfalt"; did you mean "pgfault"?'],
  ['pgfault', 'pgfault / 2', 'q.yaml:12:1: this comes to 1.5; say how many decimals'],
  ['[3]', '5..2', 'q.yaml:5:3: this range is 5..2, which is empty'],
  ['[3]', '{2 + 1}', 'q.yaml:5:3: expected a range such as 1..9'],
  ['[3]', '1 - 2', 'q.yaml:5:3: a parameter cannot be negative'],
  ['ask:', 'asks:', '"ask" is missing'],
  ['format: 1', 'format: 2', 'q.yaml:1:1: this question is for a newer version'],
  ['id: small', 'id: My Question', 'q.yaml:2:1: expected an id'],
  ['It writes', 'Step #1 writes', 'q.yaml:10:13: YAML takes the rest of this line for a comment'],
  ['pgfault', 'pgfault\nviews: memroy', 'q.yaml:13:1: expected a view, not "memroy"'],
  ['pgfault', 'pgfault\nat: evict', 'q.yaml:13:1: the scenario has no evict'],
  [
    'p: write heap',
    'repeat 900000\n  p: compute 1ns\n  end',
    'q.yaml:6:1: this run is limited to 200,000 operations',
  ],
])('%j as %j is refused with its place', async (from, to, words) => {
  await expect(async () => make(SMALL.replace(from, to))).rejects.toThrow(words);
});

const lessonOf = (id) => EPISODES.find((it) => it.id === id).lesson;

async function verdictsOf(catalogue, id, attemptsOf) {
  const homework = parseHomework({ seed: 's', kinds: `challenge:${id}` });
  const marker = new Marker('s', catalogue);
  const task = await marker.question({ kind: `challenge:${id}`, number: 1 });
  const verdicts = [];
  for (const attempt of attemptsOf(task))
    verdicts.push((await marker.mark(homework, { [task.id]: attempt }))[0].verdict);
  return verdicts;
}

test.each(EPISODES.map(({ id }) => id))('the challenge of %s can be marked', async (id) => {
  const attempts = ({ answer, challenge }) => [answer, spellAttempt(startOf(challenge)), 'solved'];
  expect(await verdictsOf(new Catalogue({}, lessonOf), id, attempts)).toEqual([
    'right',
    'wrong',
    'unreadable',
  ]);
});

test("lines that break a challenge's rules are wrong, though they meet its goals", async () => {
  const more = () => [
    spellAttempt(['app: read 0x140\napp: read 0x240\napp: read 0x340']),
    spellAttempt(['spawn q\nq: read 0']),
  ];
  expect(await verdictsOf(new Catalogue({}, lessonOf), 'paging-by-hand', more)).toEqual([
    'wrong',
    'wrong',
  ]);
});

test.each(['fork-and-cow', 'stale-tlb', 'textbook-to-linux'])(
  "students get an instructor's %s with no solution",
  (name) => {
    const text = read(`lessons/${name}.md`);
    const catalogue = new Catalogue({ 'week/Mine.md': text });
    const { 'Mine.md': handed } = catalogue.handout(['challenge:mine']);
    const challenges = (source) =>
      episodesOf(parseLesson(source)).map(({ challenge }) => challenge);
    for (const [at, { blocks, goals, hints, explanation }] of challenges(handed).entries()) {
      const original = challenges(text)[at];
      expect([blocks.map(({ text: it }) => it), goals, hints, explanation]).toEqual([
        original.blocks.map(({ text: it }) => it),
        original.goals,
        original.hints,
        [],
      ]);
      expect(blocks.map(({ edit }) => edit?.solution ?? '').join('')).toMatch(
        /^(parallel schedule)?\s*$/,
      );
    }
  },
);

test('a refused access has no physical address to be an answer', async () => {
  const text = PTE.replace('read {address}', 'read 0').replace(/ {2}The PTE.*\n/, '');
  await expect(make(text)).rejects.toThrow('ends with SIGSEGV, so it has no physical address');
});

test('on paper, a question lists the entries that its picture shows', async () => {
  const question = await make(PTE.replace('read {address}', 'read {hex(address)}'));
  const [, page, frame] = /number is (\d+).*names frame (\d+)/.exec(question.reason);
  expect(formatQuestion(question)).toMatch(new RegExp(` ${page} +${frame} +valid`));
});
