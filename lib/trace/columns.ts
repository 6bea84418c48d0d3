// A trace that is a table: where its header is, and which column holds the references.
import { dsvFormat } from 'd3-dsv';
import { didYouMean, fail, listOf, quote, startOfLine } from '../text/index.ts';
import { COMMENT } from './characters.ts';
import { isNumber, type Line } from './lines.ts';
import type { Meaning } from './numbers.ts';
import { Ambiguity, type TraceOption, type TraceOptions } from './options.ts';

/** In order of preference. The last stands for any run of blanks. */
const SEPARATORS = ['\t', ';', ',', '|', ' '];
const FORMATS = new Map(SEPARATORS.map((it) => [it, dsvFormat(it)]));
const MAX_TITLES = 20;
/** Enough rows to tell a table by. */
const MAX_ROWS = 200;

const PAGE_NAME = /^(v|virt|virtual)?(page|pg|vpn|pfn)s?(number|num|no|nr|id)?s?$/;
const ADDRESS_NAME = /^(v|virt|virtual|mem|memory|logical)?addr(ess|esses|s)?(hex|dec)?$|^va$/;
const PROCESS_NAME = /^(pid|proc|process|processid|asid)$/;
const INDEX_NAME = /^(|index|idx|i|n|no|nr|row|step|seq|time|t|tick|timestamp|unnamed0)$/;

const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
export const isMark = (cell: string): boolean => /^([rwls]|read|write|load|store)$/i.test(cell);

export function unitNamed(name: string): Meaning['unit'] | undefined {
  if (PAGE_NAME.test(plain(name))) return 'pages';
  return ADDRESS_NAME.test(plain(name)) ? 'addresses' : undefined;
}

/** As in "address (hex)". */
export function baseNamed(name: string): Meaning['base'] | undefined {
  const [, , , base] = ADDRESS_NAME.exec(plain(name)) ?? [];
  return base ? (base === 'hex' ? 16 : 10) : undefined;
}

/** Without the empty cells that a spreadsheet leaves at the end of a row. */
export function cellsOf(raw: string, separator: string): string[] {
  const text = separator === ' ' ? raw.trim().replace(/\s+/g, ' ') : raw;
  const [row = []] = FORMATS.get(separator)?.parseRows(text) ?? [];
  const cells = row.map((cell) =>
    cell
      .replaceAll('\x1a', '')
      .trim()
      .replace(/^["'](.*)["']$/, '$1'),
  );
  return cells.slice(0, cells.findLastIndex(Boolean) + 1);
}

const QUOTED_OR_COMMENT = new RegExp(`("[^"]*")|(?:^|\\s)${COMMENT.source}`, 'gs');
export const withoutComment = (raw: string): string =>
  raw.includes('#') ? raw.replace(QUOTED_OR_COMMENT, '$1') : raw;

export const leavesQuoteOpen = (raw: string): boolean =>
  raw.includes('"') && /(?:^|[\s;,|])"/.test(raw.replace(/"[^"]*"/g, ''));

/** A whole number as a spreadsheet may dress it, such as `16,916` or `7.0`, undressed. */
export function undressed(cell: string): string {
  const whole = cell.replace(/\.00?$/, '');
  return /^[1-9]\d{0,2}([,\s]\d{3})+$/.test(whole) ? whole.replace(/\D/g, '') : whole;
}

export interface Table {
  readonly separator: string;
  /** The names of the columns, if a line gives them. */
  readonly header: { readonly line: number; readonly names: readonly string[] } | undefined;
  /** The first rows, and the line of the very first. */
  readonly rows: readonly (readonly string[])[];
  readonly line: number;
}

const holdsNumber = (cells: readonly string[]): boolean =>
  cells.some((cell) => isNumber(undressed(cell)));

/** The same number of cells in every row; or in so many that the others look like mistakes. */
function rowsOf(lines: readonly Line[], separator: string): string[][] | undefined {
  const rows = lines.map(({ raw }) => cellsOf(withoutComment(raw), separator));
  const [first = []] = rows;
  const alike = rows.filter((it) => it.length === first.length).length;
  return holdsNumber(first) && alike >= 0.8 * rows.length ? rows : undefined;
}

function tableUnder(header: Line, lines: readonly Line[], separator: string): Table | undefined {
  const names = cellsOf(header.raw.replace(/^\s*#(?!\s+\S+$)/, ''), separator);
  const rows = lines.map(({ raw }) => cellsOf(withoutComment(raw), separator));
  const [first = []] = rows;
  if (holdsNumber([...names, ...cellsOf(withoutComment(header.raw), separator)])) return undefined;
  // A comment is a header only if it leaves no doubt.
  const named = names.some(unitNamed);
  if (header.words.length === 0 && !named) return undefined;
  if (!holdsNumber(first) && !named) return undefined;
  // Printed with blanks, an index column has no name at all.
  const indexed =
    rows.length > 1 && rows.every((row, at) => Number(row[0]) === Number(first[0]) + at);
  if (indexed && (named || names.length > 1) && first.length === names.length + 1)
    names.unshift('');
  const fitting = rows.filter((row) => row.length === names.length).length;
  const fits =
    separator === ' ' ? fitting > rows.length / 2 : rows.every((row) => row.length <= names.length);
  // Rows that end in a separator have an empty last column, and are no single column under a title.
  const open = separator !== ' ' && names.length > 1 && lines[0]?.raw.includes(separator) && named;
  if (!fits || (first.length < 2 && !open)) return undefined;
  return { separator, header: { line: header.number, names }, rows, line: lines[0]?.number ?? 0 };
}

const firstRows = (lines: readonly Line[]): Line[] =>
  lines.filter(({ words }) => words.length > 0).slice(0, MAX_ROWS);

/** A table of two columns or more, whose header may have titles above it. */
export function findHeadedTable(lines: readonly Line[]): Table | undefined {
  let found: Table | undefined;
  for (const [index, header] of lines.slice(0, MAX_TITLES).entries()) {
    if (header.words.length > 0 && header.words.every(isNumber)) break;
    const rows = firstRows(lines.slice(index + 1));
    const tables = SEPARATORS.flatMap((it) => tableUnder(header, rows, it) ?? []);
    // Of a title and a header that both fit, the lower one is the header.
    if (found && tables.length === 0) break;
    found = tables[0] ?? found;
  }
  return found;
}

/** Lines that all have the same number of cells, which may be one. */
export function findBareTable(lines: readonly Line[]): Table | undefined {
  const tables = SEPARATORS.flatMap((separator) => {
    const rows = rowsOf(firstRows(lines), separator);
    return rows ? { separator, header: undefined, rows, line: lines[0]?.number ?? 0 } : [];
  });
  return tables.find(({ rows }) => (rows[0]?.length ?? 0) > 1) ?? tables[0];
}

/** Columns count from 0 here. */
export interface Columns {
  readonly table: Table;
  readonly column: number;
  readonly process: number | undefined;
}

const widthOf = ({ header, rows }: Table): number => header?.names.length ?? rows[0]?.length ?? 0;

export function columnName({ header }: Table, column: number): string {
  const name = header?.names[column];
  return name ? `column ${quote(name)}` : `column ${column + 1}`;
}

function findColumn(
  table: Table,
  given: string,
  option: TraceOption,
  { spell }: TraceOptions,
): number {
  const names = table.header?.names ?? [];
  const isGiven = (name: string): boolean => name.toLowerCase() === given.toLowerCase();
  const [named, last] = [names.findIndex(isGiven), names.findLastIndex(isGiven)];
  if (named !== last)
    throw new Ambiguity(
      table.header?.line ?? table.line,
      `more than one column is named ${quote(given)}; choose by number, such as ${spell(option, named + 1)} or ${spell(option, last + 1)}`,
      [option],
    );
  const column = named < 0 && /^\d+$/.test(given) ? Number(given) - 1 : named;
  if (column >= 0 && column < widthOf(table)) return column;
  const choices = names.some(Boolean) ? `${listOf(names.filter(Boolean).map(quote))}, or ` : '';
  return fail(
    startOfLine(table.header?.line ?? table.line),
    `${spell(option)}: expected ${choices}a number from 1 to ${widthOf(table)}, not ${quote(given)}${didYouMean(given, names)}`,
  );
}

/** The one column that is named for pages or addresses; or the one left, after counts and marks. */
export function obviousColumn({ header, rows }: Table): number | undefined {
  const columns = [...(header?.names.entries() ?? [])];
  const named = columns.filter(([, name]) => unitNamed(name));
  const left = columns.filter(
    ([at, name]) =>
      !INDEX_NAME.test(plain(name)) &&
      !PROCESS_NAME.test(plain(name)) &&
      !rows.every((row) => isMark(row[at] ?? '')),
  );
  const [only, another] = named.length > 0 ? named : left;
  return another ? undefined : only?.[0];
}

export function askForColumn(table: Table, { spell }: TraceOptions): never {
  const { header, line } = table;
  const width = widthOf(table);
  const names = header?.names.filter(Boolean).slice(0, 12).map(quote);
  const otherwise = header
    ? `or ${spell('skip', header.line)} if line ${header.line} is only a title`
    : `with ${spell('process-column')} if one names a process; or ${spell('format', 'pages')} if every number is a page`;
  throw new Ambiguity(
    header?.line ?? line,
    `which column holds the pages or addresses? ${names ? `There are ${listOf(names, 'and')}` : `Each line has ${width}`}; choose with ${spell('column')}, ${otherwise}`,
    ['column'],
  );
}

export function chooseColumns(table: Table, options: TraceOptions): Columns {
  const { column: given, processColumn } = options;
  const guessed = widthOf(table) === 1 ? 0 : obviousColumn(table);
  const column = given ? findColumn(table, given, 'column', options) : guessed;
  if (column === undefined) askForColumn(table, options);
  const named = table.header?.names.findIndex((name) => PROCESS_NAME.test(plain(name))) ?? -1;
  const process = processColumn
    ? findColumn(table, processColumn, 'process-column', options)
    : named >= 0 && named !== column
      ? named
      : undefined;
  if (process === column)
    fail(undefined, `${options.spell('process-column')} cannot be the column of the references`);
  return { table, column, process };
}
