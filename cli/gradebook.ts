// `mmscope mark --roster`: a mark for each student, and each question's success rate.

import type { Homework } from '../lib/exercise/index.ts';
import {
  describeStudent,
  type Entry,
  gradebookCsv,
  gradebookOf,
  type Marked,
  type Marks,
  type Platform,
  parsePoints,
  pointsOf,
  type Roster,
  type Rulings,
  ratesOf,
} from '../lib/marks/index.ts';
import { columns, fail, printable, refuseName } from '../lib/text/index.ts';
import { printWarnings } from './input.ts';

export interface ClassOptions {
  readonly json?: boolean;
  readonly csv?: boolean;
  readonly gradebook?: Platform;
  readonly points?: string;
  readonly title?: string;
  readonly assign?: Rulings;
}

const NO_MARK: Record<Entry['status'], string> = {
  marked: '',
  missing: 'handed in nothing',
  refused: 'handed in no answers to this homework',
  undecided: 'has no mark until you --assign a file',
};

/** JSON escapes only the first 32 controls, and a terminal obeys the later ones too. */
export const toJson = (value: unknown): string =>
  JSON.stringify(value, null, 2).replace(
    /[\u007f-\u009f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );

export const withFlagKinds = ({ saved: _, flags, ...result }: Marked): object => ({
  ...result,
  flags: flags.map(({ kind }) => kind),
});

export function warnOf(files: readonly Marked[]): void {
  for (const { file, flags } of files)
    printWarnings(
      file,
      flags.map(({ message }) => ({ message: printable(message) })),
    );
}

function toText(entries: readonly Entry[], points: number): string {
  const students = entries.map(({ student, status, counted }) =>
    [
      student.id,
      student.name,
      counted ? `${counted.right} of ${counted.count}` : '',
      counted ? String(pointsOf(counted, points)) : '',
      NO_MARK[status],
    ].map(printable),
  );
  const rates = ratesOf(entries.flatMap(({ counted }) => counted ?? [])).map(
    ({ id, right, answered, count }) => [
      id,
      `${Math.round((100 * right) / count)}%`,
      `${right} of ${count}`,
      String(answered),
    ],
  );
  return [
    ...columns([['Id', 'Name', 'Right', 'Points', ''], ...students]),
    '',
    ...columns([['Question', 'Success', 'Right', 'Answered'], ...rates]),
    '',
  ].join('\n');
}

export function reportClass(
  marks: Marks,
  roster: Roster,
  { seed = '', count }: Partial<Homework>,
  options: ClassOptions,
): void {
  const { assign = {}, title = seed.replace(/\W*\{id\}/, '') || 'mmscope' } = options;
  const names = marks.marked.map(({ file }) => file);
  for (const file of Object.keys(assign))
    if (!names.includes(file)) refuseName(file, names.slice(0, 5), 'marked file');
  const book = gradebookOf(marks, roster, seed, assign);
  const points =
    options.points === undefined
      ? (count ?? marks.marked[0]?.count ?? fail(undefined, 'no file could be marked'))
      : parsePoints(options.points);
  warnOf(book.files);
  const platform =
    options.gradebook ?? (options.csv ? (roster.canvas ? 'canvas' : 'moodle') : undefined);
  if (platform) {
    printWarnings(
      undefined,
      book.entries.flatMap(({ student, status }) =>
        NO_MARK[status]
          ? { message: printable(`${describeStudent(student)} ${NO_MARK[status]}`) }
          : [],
      ),
    );
    process.stdout.write(gradebookCsv(book, roster, platform, { title, points }));
  } else if (options.json) {
    console.log(
      toJson({
        students: book.entries.map(({ student: { id, name }, status, counted }) => ({
          id,
          name,
          status,
          file: counted?.file ?? null,
          points: counted ? pointsOf(counted, points) : null,
        })),
        questions: ratesOf(book.entries.flatMap(({ counted }) => counted ?? [])),
        files: book.files.map(({ owner, ...file }) => ({
          ...withFlagKinds(file),
          student: owner?.id ?? null,
        })),
        refused: marks.refused.map(({ file, problems }) => ({
          file,
          problem: problems[0]?.message,
        })),
      }),
    );
  } else process.stdout.write(toText(book.entries, points));
}
