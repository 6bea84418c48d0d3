// From marked files to a mark for each student. Where that takes a judgement, the mark waits for the instructor's.
import { group } from 'd3-array';
import { count, fail, formatCsv, printable, quote } from '../text/index.ts';
import type { Marked, Marks, Refused } from './mark.ts';
import type { Flag } from './oddities.ts';
import { Directory, describe } from './owners.ts';
import { CANVAS_HEADS, headKey, type Roster, type Student } from './roster.ts';

/** By a file's name: the id of the student for whom it counts, or `NOBODY`. */
export type Rulings = Readonly<Record<string, string>>;
export const NOBODY = 'none';

export interface Entry {
  readonly student: Student;
  /** `refused`: all that they handed in is unreadable, or is other homework. */
  readonly status: 'marked' | 'missing' | 'refused' | 'undecided';
  readonly counted: Marked | undefined;
  readonly files: readonly Marked[];
  readonly refused: readonly Refused[];
}

export interface Rate {
  readonly id: string;
  readonly title: string;
  readonly right: number;
  readonly answered: number;
  readonly count: number;
}

export interface Gradebook {
  readonly entries: readonly Entry[];
  /** Every file that was marked, with the flags that the roster gives it. */
  readonly files: readonly (Marked & { readonly owner: Student | undefined })[];
}

/** With a roster, who a file is from takes the place of the name in it. */
const BY_NAME: readonly Flag['kind'][] = ['duplicate', 'unnamed', 'another'];
const isDoubted = ({ flags }: Marked): boolean =>
  flags.some(({ kind }) => kind === 'another' || kind === 'unknown');

/** A first answer never changes, so a later download of the same work holds all of an earlier one. */
const holdsAll = (file: Marked, other: Marked): boolean =>
  file.seed === other.seed &&
  other.questions.every(({ given }, at) => given === null || given === file.questions[at]?.given);

function choose(files: readonly Marked[], rulings: Rulings): Marked | undefined {
  const ruled = files.filter(({ file }) => Object.hasOwn(rulings, file));
  const candidates = ruled.length > 0 ? ruled : files;
  if (ruled.length === 0 && files.some(isDoubted)) return undefined;
  return candidates.find((file) => candidates.every((other) => holdsAll(file, other)));
}

function withOwner(
  file: Marked,
  directory: Directory,
  seed: string,
  rulings: Rulings,
): Gradebook['files'][number] {
  const { owner, flags } = directory.ownerOf(file.file, file.saved, seed);
  const ruling = Object.hasOwn(rulings, file.file) ? rulings[file.file] : undefined;
  const ruled =
    ruling === undefined || ruling === NOBODY
      ? undefined
      : (directory.withId(ruling)[0] ??
        fail(undefined, `nobody on the roster has the id ${quote(ruling)}`));
  return {
    ...file,
    owner: ruling === undefined ? owner : ruled,
    flags: [...file.flags.filter(({ kind }) => !BY_NAME.includes(kind)), ...flags],
  };
}

export function gradebookOf(
  { marked, refused }: Marks,
  roster: Roster,
  seed: string,
  rulings: Rulings = {},
): Gradebook {
  const directory = new Directory(roster);
  const owned = marked.map((it) => withOwner(it, directory, seed, rulings));
  const [byOwner, unread] = [
    group(owned, ({ owner }) => owner),
    group(refused, ({ file, saved }) => directory.ownerOf(file, saved, '').owner),
  ];
  const counted = new Map([...byOwner].map(([owner, own]) => [owner, choose(own, rulings)?.file]));
  const files = owned.map((it) => {
    const many = byOwner.get(it.owner)?.length ?? 0;
    if (!it.owner || many < 2) return it;
    const chosen = counted.get(it.owner);
    const outcome =
      chosen === it.file
        ? 'this one counts'
        : chosen
          ? 'another one counts'
          : 'none counts until you choose';
    return {
      ...it,
      flags: [
        ...it.flags,
        {
          kind: 'duplicate',
          message: `${describe(it.owner)} has ${count(many, 'file')}; ${outcome}`,
        } as const,
      ],
    };
  });
  const flagged = group(files, ({ owner }) => owner);
  const entries = roster.students.map((student): Entry => {
    const [own = [], bad = []] = [flagged.get(student), unread.get(student)];
    const chosen = own.find(({ file }) => file === counted.get(student));
    const status = chosen
      ? 'marked'
      : own.length > 0
        ? 'undecided'
        : bad.length > 0
          ? 'refused'
          : 'missing';
    return { student, status, counted: chosen, files: own, refused: bad };
  });
  return { entries, files };
}

export function ratesOf(files: readonly Marked[]): Rate[] {
  return [
    ...group(
      files.flatMap(({ questions }) => questions),
      ({ id }) => id,
    ),
  ].map(([id, marks]) => ({
    id,
    title: marks[0]?.title ?? '',
    right: marks.filter(({ verdict }) => verdict === 'right').length,
    answered: marks.filter(({ verdict }) => verdict === 'right' || verdict === 'wrong').length,
    count: marks.length,
  }));
}

export const PLATFORMS = ['moodle', 'canvas'] as const;
export type Platform = (typeof PLATFORMS)[number];

/** One column of a platform's gradebook. */
export interface Item {
  readonly title: string;
  /** For full marks. */
  readonly points: number;
}

export function parsePoints(text: string): number {
  const points = /^\s*\d{1,6}(\.\d{1,2})?\s*$/.test(text) ? Number(text) : 0;
  return points > 0
    ? points
    : fail(undefined, `expected the points for full marks, such as 10 or 2.5, not ${quote(text)}`);
}

export const pointsOf = ({ right, count: total }: Marked, points: number): number =>
  Math.round((100 * right * points) / total) / 100;

/** Canvas takes a column with such a title for one of its own totals, and passes over it. */
const CANVAS_TOTAL = /(Current|Final) (Score|Points|Grade)|Override (Score|Grade|Status)/;

function refuseUnimportable({ idColumn }: Roster, platform: Platform, title: string): void {
  if (platform === 'moodle' && headKey(idColumn) === 'identifier')
    fail(
      undefined,
      `Moodle cannot import grades by ${quote(idColumn)}; name another id column, such as the email address`,
    );
  const [total] = (platform === 'canvas' && CANVAS_TOTAL.exec(title)) || [];
  if (total)
    fail(
      undefined,
      `Canvas ignores a column with ${quote(total)} in its title; choose another title`,
    );
}

/** A student with no mark has no row, since an empty cell would erase a grade that they have. */
export function gradebookCsv(
  book: Gradebook,
  roster: Roster,
  platform: Platform,
  item: Item,
): string {
  const title = printable(item.title);
  refuseUnimportable(roster, platform, title);
  const rows = book.entries.flatMap(({ student, counted }) =>
    counted ? { student, grade: pointsOf(counted, item.points) } : [],
  );
  if (platform === 'moodle')
    return formatCsv([
      [printable(roster.idColumn), 'Name', title],
      ...rows.map(({ student, grade }) => [printable(student.id), printable(student.name), grade]),
    ]);
  // Canvas takes its own ID first, so another roster's must not stand in that column.
  const isLogin = /login|user ?name|netid|mail/i.test(roster.idColumn);
  const identity = ({ id, name, ids }: Student): string[] =>
    roster.canvas
      ? [name, ...CANVAS_HEADS.slice(1).map((it) => ids[headKey(it)] ?? '')]
      : [name, '', isLogin ? '' : id, isLogin ? id : '', ''];
  return formatCsv([
    [...CANVAS_HEADS, title],
    ['Points Possible', '', '', '', '', item.points],
    ...rows.map(({ student, grade }) => [...identity(student).map(printable), grade]),
  ]);
}
