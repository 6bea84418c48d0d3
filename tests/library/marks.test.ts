// From a class's files and its roster to a gradebook.
import { csvParseRows } from 'd3-dsv';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { Catalogue, parseHomework, seedFor, toSaved } from '../../lib/exercise/index.ts';
import {
  filesIn,
  gradebookCsv,
  gradebookOf,
  markFiles,
  parseRoster,
  ratesOf,
} from '../../lib/marks/index.ts';

const MOODLE = `First name,Last name,ID number,Institution,Department,Email address,Course total (Real)
Ann,One,s1,,,ann@example.edu,-
Zoë,Two,s2,,,zoe@example.edu,-
Bob,Same,s3,,,bob3@example.edu,-
Bob,Same,s4,,,bob4@example.edu,-
`;
const CANVAS = `Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (77)
    Points Possible,,,,,10.00
"One, Ann",101,s1,ann,OS 1,9
"Two, Zoë",102,s2,zoe,OS 1,8
"Student, Test",199,,f00d,OS 1,
`;
const idsIn = (...args) => parseRoster(...args).students.map(({ id, name }) => `${id} ${name}`);

describe('a roster', () => {
  test.each([
    [CANVAS, ['s1 One, Ann', 's2 Two, Zoë']],
    [
      'LastName,FirstName,ID,SIS User ID,SIS Login ID,Section\nOne,Ann,101,s1,ann,A\nStudent,Test,199,,f00d,A',
      ['s1 Ann One'],
    ],
    ['sep=;\r\nName;Student ID\r\n Ann One ; 007 \r\n;\r\n', ['007 Ann One']],
    ['Operating systems, 2027\n\nid\tname\n1\tAnn', ['1 Ann']],
    [
      'ID number,Email address\n,a@example.edu\ns2,b@example.edu',
      ['a@example.edu ', 'b@example.edu '],
    ],
  ])('is read as people export it (%#)', (text, students) => expect(idsIn(text)).toEqual(students));

  test('may have an id column of any name, once that is given', () => {
    const text = 'Matrikel,Name\n7,Ann';
    expect(() => parseRoster(text)).toThrow("1:1: no column is named like a student's id");
    expect(idsIn(text, 'matrikel')).toEqual(['7 Ann']);
  });

  test.each([
    ['id,name\n1,"Ann\nOne"\n,Bob', '4:1: this student has no "id"'],
    ['id,name\nS1,Ann\ns1,Bob', '3:1: "s1" is the "id" of line 2 too'],
    ['id,name\n2.02E+11,Ann', '2:1: a spreadsheet has rounded this id'],
    ['id,name\n', '1:1: this roster has no student'],
    ['', 'this roster is empty'],
  ])('%j is refused', (text, words) => expect(() => parseRoster(text)).toThrow(words));
});

const SET = parseHomework({ seed: 'week3-{id}', kinds: 'access-time', count: '2' });

/** The first `right` answers are right. The rest are wrong, or with `open` not yet given. */
async function work(id, name, right, { open = false, seed = seedFor(SET.seed, id) } = {}) {
  const answers = {};
  for (const number of open ? [1, 2].slice(0, right) : [1, 2]) {
    const question = await new Catalogue().make(seed, { kind: 'access-time', number });
    answers[question.id] = number <= right ? question.answer : '1';
  }
  return JSON.stringify(toSaved({ ...SET, seed }, name, answers));
}

async function bookOf(files, list = MOODLE, rulings = {}) {
  const texts = await Promise.all(
    Object.entries(files).map(async ([path, text]) => [path, strToU8(await text)]),
  );
  const marks = await markFiles(
    filesIn('c.zip', zipSync(Object.fromEntries(texts))),
    SET,
    new Catalogue(),
  );
  const roster = parseRoster(list);
  const book = gradebookOf(marks, roster, SET.seed, rulings);
  const csv = (platform) =>
    csvParseRows(gradebookCsv(book, roster, platform, { title: 'Week 3', points: 5 }));
  return {
    ...book,
    marks,
    csv,
    outcomes: book.entries.map(({ counted, status }) => counted?.right ?? status),
  };
}

const moodle = (name, file = 'a.json') => `${name}_55_assignsubmission_file/${file}`;

test("Moodle's zip becomes its CSV, and the seed tells namesakes apart", async () => {
  const { csv, entries } = await bookOf({
    [moodle('Ann One')]: work('s1', '', 2),
    [moodle('Bob Same')]: work('S4', 'Bob', 1),
    '__MACOSX/._a.json': 'junk',
    '.DS_Store': 'junk',
  });
  expect(csv('moodle')).toEqual([
    ['ID number', 'Name', 'Week 3'],
    ['s1', 'Ann One', '5'],
    ['s4', 'Bob Same', '2.5'],
  ]);
  expect(
    ratesOf(entries.flatMap(({ counted }) => counted ?? [])).map(
      ({ right, count }) => right / count,
    ),
  ).toEqual([1, 0.5]);
});

test("Canvas's zip becomes its CSV, and a login serves as an id", async () => {
  const { csv } = await bookOf({ 'twozoe_LATE_102_9001_a.json': work('zoe', '', 1) }, CANVAS);
  expect(csv('canvas')).toEqual([
    ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', 'Week 3'],
    ['Points Possible', '', '', '', '', '5'],
    ['Two, Zoë', '102', 's2', 'zoe', 'OS 1', '2.5'],
  ]);
});

test.each([
  ['as it is', moodle('Zoë Two'), 'Ann One'],
  ['under their own name', moodle('Zoë Two'), 'Zoe Two'],
  ['with no platform to say who sent it', 'loose.json', 'Two, Zoe'],
])(
  "one who hands in another's file %s gets no mark, and the other keeps theirs",
  async (_, path, name) => {
    const { outcomes, files } = await bookOf({
      [moodle('Ann One')]: work('s1', 'Ann One', 2),
      [path]: work('s1', name, 2),
    });
    expect(outcomes).toEqual([2, 'undecided', 'missing', 'missing']);
    expect(files[1].flags).toMatchObject([
      { kind: 'another', message: expect.stringContaining('the questions of Ann One (s1)') },
    ]);
  },
);

test('a made-up id gets no mark until the instructor rules', async () => {
  const files = { [moodle('Ann One')]: work('x', 'Ann One', 2) };
  expect((await bookOf(files)).outcomes[0]).toBe('undecided');
  expect((await bookOf(files, MOODLE, { [`c.zip/${moodle('Ann One')}`]: 's1' })).outcomes[0]).toBe(
    2,
  );
});

test('of duplicates the fuller download counts, but between two tries the instructor must choose', async () => {
  const files = {
    'a1.json': work('s1', 'Ann One', 1, { open: true }),
    'a2.json': work('s1', 'Ann One', 2),
    'z1.json': work('s2', 'Zoë Two', 0),
    'z2.json': work('s2', 'Zoë Two', 2),
  };
  const book = await bookOf(files);
  expect([book.outcomes.slice(0, 2), book.files.map(({ flags }) => flags[0].kind)]).toEqual([
    [2, 'undecided'],
    new Array(4).fill('duplicate'),
  ]);
  expect((await bookOf(files, MOODLE, { 'c.zip/z2.json': 'none' })).outcomes[1]).toBe(0);
});

test('other homework and unreadable files are told apart from handing in nothing', async () => {
  const { outcomes, marks } = await bookOf({
    [moodle('Ann One')]: work('s1', '', 2, { seed: 'week2-s1' }),
    [moodle('Zoë Two', 'essay.pdf')]: '%PDF'.repeat(100_000),
  });
  expect(outcomes).toEqual(['refused', 'refused', 'missing', 'missing']);
  expect(marks.refused.map(({ saved }) => saved?.seed)).toEqual(['week2-s1', undefined]);
});

test('names stay text in the CSV', async () => {
  const { csv } = await bookOf(
    { 'a.json': work('s1', '', 1) },
    'id,name\ns1,"=HYPERLINK(""x""),1"',
  );
  expect([csv('moodle')[1][1], csv('canvas')[2][0]]).toEqual(
    new Array(2).fill('\'=HYPERLINK("x"),1'),
  );
});

test('a zip that is cut off, or has too many files, is refused', () => {
  const many = zipSync(
    Object.fromEntries(Array.from({ length: 5001 }, (_, at) => [`${at}.json`, new Uint8Array(1)])),
    { level: 0 },
  );
  expect(() => filesIn('c.zip', many)).toThrow('at most 5,000 files');
  expect(() => filesIn('c.zip', many.subarray(0, 900))).toThrow('cut off or damaged');
});

test('a CSV that the platform would not import is refused', () => {
  const roster = parseRoster('Identifier,Full name\nParticipant 7,Ann One');
  const csv = (platform, title) => () =>
    gradebookCsv({ entries: [] }, roster, platform, { title, points: 5 });
  expect(csv('moodle', 'Week 3')).toThrow('Moodle cannot import grades by "Identifier"');
  expect(csv('canvas', 'Final Score 3')).toThrow('Canvas ignores a column with "Final Score"');
});
