// The class list, as Moodle or Canvas exports it, or as a table with an id and a name.
import { greatest } from 'd3-array';
import { dsvFormat } from 'd3-dsv';
import { idKey } from '../exercise/index.ts';
import {
  didYouMean,
  fail,
  listOf,
  normaliseLines,
  number,
  quote,
  startOfLine,
} from '../text/index.ts';

const MAX_STUDENTS = 20_000;

export interface Student {
  readonly id: string;
  readonly name: string;
  /** Every cell that could identify them, by its column's name as `headKey` spells it. */
  readonly ids: Readonly<Record<string, string>>;
}

export interface Roster {
  /** As the file spells it. */
  readonly idColumn: string;
  /** It is an export of Canvas's gradebook. */
  readonly canvas: boolean;
  readonly students: readonly Student[];
}

interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

interface Table {
  readonly head: Row;
  readonly body: readonly Row[];
}

/** The likeliest to be the student's own id first. */
const ID_HEADS =
  'sisuserid idnumber studentid studentnumber id sisloginid username login netid userid emailaddress email identifier'.split(
    ' ',
  );
const NAME_HEADS = [
  ['student'],
  ['fullname'],
  ['studentname'],
  ['firstname', 'lastname'],
  ['firstname', 'surname'],
  ['givenname', 'familyname'],
  ['name'],
];
export const CANVAS_HEADS = ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section'];

export const headKey = (head: string): string => head.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function rowsOf(text: string, separator: string): Row[] {
  let line = 1;
  return dsvFormat(separator).parseRows(text, (cells) => {
    const row = { line, cells: cells.map((it) => it.trim()) };
    line += cells.join().split('\n').length;
    return row.cells.some(Boolean) ? row : undefined;
  });
}

/** The header is the first row that names an id, since a title may come before it. */
function tableOf(text: string, wanted: readonly string[]): Table {
  const tables = [',', ';', '\t'].flatMap((separator) => {
    const rows = rowsOf(text, separator);
    const at = rows
      .slice(0, 10)
      .findIndex(({ cells }) => cells.some((it) => wanted.includes(headKey(it))));
    return rows[at] ? { head: rows[at], body: rows.slice(at + 1) } : [];
  });
  return greatest(tables, ({ head }: Table) => head.cells.length) ?? refuseHeader(text, wanted);
}

function refuseHeader(text: string, [wanted = '', other]: readonly string[]): never {
  const heads = (/\S.*/.exec(text)?.[0] ?? '')
    .split(/[,;\t]/)
    .map((it) => it.replaceAll('"', '').trim());
  const has = `; its first row has ${listOf(heads.slice(0, 8).map(quote), 'and')}`;
  if (!text.trim()) fail(undefined, 'this roster is empty');
  if (!other)
    fail(startOfLine(1), `no column is named ${quote(wanted)}${didYouMean(wanted, heads) || has}`);
  return fail(
    startOfLine(1),
    `no column is named like a student's id, such as "ID number" or "id"${has}. Name the id column, or add a header row`,
  );
}

function refuseBadIds(rows: readonly Row[], column: number, head: string): void {
  const seen = new Map<string, number>();
  for (const { line, cells } of rows) {
    const id = idKey(cells[column] ?? '');
    if (!id)
      fail(
        startOfLine(line),
        `this student has no ${quote(head)}; fill it in, or name another id column`,
      );
    if (/^\d(\.\d+)?e\+\d+$/.test(id))
      fail(
        startOfLine(line),
        `a spreadsheet has rounded this id to ${quote(cells[column] ?? '')}; export the roster again`,
      );
    if (seen.has(id))
      fail(
        startOfLine(line),
        `${quote(cells[column] ?? '')} is the ${quote(head)} of line ${seen.get(id)} too`,
      );
    seen.set(id, line);
  }
}

/** Without `idColumn`, it is the likeliest column in which every student has an id. */
export function parseRoster(source: string, idColumn = ''): Roster {
  const wanted = idColumn.trim() ? [headKey(idColumn)] : ID_HEADS;
  const { head, body } = tableOf(normaliseLines(source), wanted);
  const heads = head.cells.map(headKey);
  const canvas =
    heads.includes('id') &&
    heads.includes('section') &&
    (heads.includes('sisloginid') || heads[0] === 'student');
  const cell = ({ cells }: Row, key: string): string => cells[heads.indexOf(key)] ?? '';
  // Canvas adds rows for the assignments' points, and a student of its own.
  const isStandIn = (row: Row): boolean =>
    cell(row, 'id') === '' ||
    (cell(row, 'student') || `${cell(row, 'lastname')}, ${cell(row, 'firstname')}`) ===
      'Student, Test';
  const rows = body.filter((it) => !canvas || !isStandIn(it));
  if (rows.length === 0) fail(startOfLine(head.line), 'this roster has no student');
  if (rows.length > MAX_STUDENTS)
    fail(undefined, `a roster is limited to ${number(MAX_STUDENTS)} students`);
  const present = wanted.filter((key) => heads.includes(key));
  const chosen = present.find((key) => rows.every((it) => cell(it, key))) ?? present[0] ?? '';
  const column = head.cells[heads.indexOf(chosen)] ?? '';
  refuseBadIds(rows, heads.indexOf(chosen), column);
  const names = NAME_HEADS.find((keys) => keys.every((key) => heads.includes(key))) ?? [];
  const kept = [...new Set([chosen, ...ID_HEADS, ...(canvas ? ['section'] : [])])].filter((key) =>
    heads.includes(key),
  );
  const students = rows.map((row) => ({
    id: cell(row, chosen),
    name: names
      .map((key) => cell(row, key))
      .join(' ')
      .trim(),
    ids: Object.fromEntries(kept.map((key) => [key, cell(row, key)])),
  }));
  return { idColumn: column, canvas, students };
}
