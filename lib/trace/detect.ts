// How a trace is laid out, from its first lines. Where it could mean two things, this asks.
import { fail, quote, startOfLine } from '../text/index.ts';
import { PAGE } from './characters.ts';
import {
  askForColumn,
  baseNamed,
  type Columns,
  chooseColumns,
  findBareTable,
  findHeadedTable,
  isMark,
  obviousColumn,
  type Table,
  undressed,
  unitNamed,
} from './columns.ts';
import { isLetter, isNumber, type Line, linesOf } from './lines.ts';
import { type Meaning, meaningOf } from './numbers.ts';
import { Ambiguity, parseTraceOptions, type TraceFormat, type TraceOptions } from './options.ts';
import { type Preamble, refuseSettings, splitPreamble } from './preamble.ts';

/** What a line looks like. `unsized` is lackey's letters without the sizes. */
export type Shape = 'lackey' | 'unsized' | 'marked' | 'dinero' | 'pin' | 'numbers' | 'letters';

export interface Layout extends Meaning, Pick<Preamble, 'label'> {
  readonly format: TraceFormat;
  readonly shape: Shape;
  readonly pageSize: number;
  /** The lines that are passed over as titles, and the line of the first reference. */
  readonly titles: readonly number[];
  readonly line: number;
  /** Only for a table. */
  readonly columns?: Columns | undefined;
}

const HEX = '(?:0x)?[\\da-f]+';
/** Each is tried on a line's words, with a space between. */
const SHAPES: readonly [Shape, RegExp][] = [
  ['pin', new RegExp(`^${HEX}: [RW] ${HEX}`, 'i')],
  ['marked', new RegExp(`^(?:${HEX} [RW]|[LSRW] ${HEX}(?: \\d+)?)$`, 'i')],
  ['unsized', new RegExp(`^[IM] ${HEX}$`, 'i')],
];
const LACKEY = new RegExp(`^\\s*[ILSM]\\s+${HEX}\\s*,\\s*\\d`, 'i');
const HEX_ADDRESSES: Meaning = { unit: 'addresses', base: 16, presumed: false };

function shapeOf({ raw, words }: Line): Shape | undefined {
  if (LACKEY.test(raw)) return 'lackey';
  if (words.every(isLetter)) return 'letters';
  const short = words.length <= 6 ? words.join(' ') : '';
  const [shape] = SHAPES.find(([, pattern]) => pattern.test(short)) ?? [];
  return shape ?? (words.slice(0, 50).every(isNumber) ? 'numbers' : undefined);
}

/** A label from 0 to 2, and an address that can only be hexadecimal. */
const isDinero = (lines: readonly Line[]): boolean =>
  lines.every(({ words }) => /^[0-2] [\da-f]+( \d+)?$/i.test(words.join(' '))) &&
  lines.some(({ words: [, address = ''] }) => address.length >= 4 && /[a-f]/i.test(address));

function shapeOfAll(lines: readonly Line[], format: TraceFormat | undefined): Shape | undefined {
  const [first] = lines;
  // Valgrind's banner alone, or no lines at all, will be refused as having no references.
  if (!first) return 'lackey';
  const shape = shapeOf(first);
  const unsized = shape !== 'lackey' && lines.some((line) => shapeOf(line) === 'unsized');
  if (format === 'lackey') return shape === 'marked' || unsized ? 'unsized' : 'lackey';
  if (format === 'dinero' || format === 'pin') return format;
  if (format === 'course') return 'marked';
  if (shape === 'marked' && unsized) return 'unsized';
  return !format && isDinero(lines) ? 'dinero' : shape;
}

export function looksLikeTrace(sample: string): boolean {
  const lines = linesOf(sample, 1);
  const table = findHeadedTable(lines);
  if (table && (table.separator !== ' ' || table.header?.names.some(unitNamed))) return true;
  return lines
    .filter(({ words }) => words.length > 0)
    .slice(0, 2)
    .some(shapeOf);
}

type Start = Pick<Layout, 'titles' | 'line' | 'label' | 'pageSize'>;

function tableLayout(table: Table, start: Start, options: TraceOptions, title = ''): Layout {
  const columns = chooseColumns(table, options);
  const cells = table.rows.map((row) => undressed(row[columns.column] ?? ''));
  const lettered = isLetter(cells[0] ?? '') && !cells.some(isNumber) && !cells.every(isMark);
  const name = table.header?.names[columns.column] ?? title;
  const evidence = {
    numbers: cells.filter(isNumber),
    line: table.line,
    marked: table.rows.every((row) => row.some(isMark)),
    named: lettered ? 'pages' : unitNamed(name),
    namedBase: baseNamed(name),
  };
  if (evidence.numbers.length === 0) evidence.named ??= 'pages'; // the reader names the bad cell
  const meaning = meaningOf(evidence, options);
  const shape = lettered ? 'letters' : 'numbers';
  return { ...start, ...meaning, format: meaning.unit, shape, line: table.line, columns };
}

/** Four lines or more, of two, three or four numbers. */
const couldBeColumns = ({ rows: [first = [], ...rest] }: Table): boolean =>
  first.length >= 2 && first.length <= 4 && rest.length >= 3;

/** Cells that only a reader of columns can take, such as "16,916". */
const isDressed = ({ rows }: Table): boolean =>
  rows.some(([cell = '', another]) => !another && cell !== undressed(cell));

function refuseLine({ number, raw }: Line): never {
  const examples = '" L 04001000,8", "0041f7a0 R", "l 0x1fffff50" or "1,2,3"';
  return fail(
    startOfLine(number),
    `expected a trace, with lines such as ${examples}, not ${quote(raw.trim())}`,
  );
}

function refuseTimes(title: string, { line }: Start, { spell }: TraceOptions): void {
  if (!/^\W*(time|timestamp|tick)s?\W*$/i.test(title)) return;
  const message = `these numbers are headed ${quote(title.trim())}; if they are pages all the same, choose ${spell('format', 'pages')}`;
  throw new Ambiguity(line, message, ['format']);
}

/** Lines such as "916" and "16,916", where each could be one number. */
function refuseThousands(lines: readonly Line[], { spell }: TraceOptions): void {
  const grouped = lines.find(({ words }) => words.length > 1);
  if (!grouped || lines.every(({ words }) => words.length === grouped.words.length)) return;
  if (!lines.every(({ raw }) => /^\d{1,3}([,'\s]\d{3})*$/.test(raw.trim()))) return;
  const message = `is ${quote(grouped.raw.trim())} one number, or several? For one, save the file with no separator of thousands; for several, choose ${spell('format', 'pages')} or ${spell('format', 'addresses')}`;
  throw new Ambiguity(grouped.number, message, ['format']);
}

function bareLayout(preamble: Preamble, start: Start, options: TraceOptions): Layout {
  const { lines, label, titles } = preamble;
  const { format, column, processColumn } = options;
  const name = label ?? titles.at(-1)?.raw ?? '';
  const table = label === undefined ? findBareTable(lines) : undefined;
  const quoted = lines.some(({ raw }) => /"|\.0/.test(raw));
  if (table && (column || processColumn || (quoted && isDressed(table))))
    return tableLayout(table, start, options, name);
  const [first] = lines as [Line];
  if (column || processColumn)
    fail(startOfLine(start.line), 'expected columns, with the same number of cells in each line');

  const startsAsNumbers = first?.words.length > 2 && first.words.slice(0, 2).every(isNumber);
  const known = shapeOfAll(lines, format);
  if (!known && table && table.rows.length > 1 && table.rows[0]?.[1]) askForColumn(table, options);
  // If it starts as numbers, the scanner can name the very word that is wrong.
  const shape =
    known ?? (startsAsNumbers || format || unitNamed(name) ? 'numbers' : refuseLine(first));
  if (shape === 'letters')
    return { ...start, shape, format: 'pages', unit: 'pages', base: 10, presumed: false };
  if (shape !== 'numbers' && shape !== 'marked') {
    const own = shape === 'unsized' ? 'lackey' : shape;
    if (format && format !== own && format !== 'addresses')
      fail(startOfLine(start.line), `this looks like ${options.spell('format', own)}`);
    return { ...start, ...HEX_ADDRESSES, base: options.base ?? 16, shape, format: own };
  }
  if (shape === 'numbers') {
    if (lines.some(({ raw }) => /[[(]\s*[[(]/.test(raw)))
      fail(startOfLine(start.line), 'expected one list of pages, not a list of lists');
    if (!format) refuseThousands(lines, options);
    if (table && !format && couldBeColumns(table)) askForColumn(table, options);
    if (label === undefined) refuseSettings(lines, options);
    if (!format) refuseTimes(name, start, options);
  }
  const marked = shape === 'marked';
  const numbers = lines
    .filter((line) => shapeOf(line) === shape)
    .flatMap(({ words }) => (marked ? (words[isMark(words[0] ?? '') ? 1 : 0] ?? []) : words));
  const headed = { named: unitNamed(name), namedBase: baseNamed(name) };
  const meaning = meaningOf({ numbers, line: start.line, marked, ...headed }, options);
  const course = marked && meaning.unit === 'addresses';
  return { ...start, ...meaning, shape, format: course ? 'course' : meaning.unit };
}

/** A title above a program's own output, such as "My run", may have as many words as its lines. */
function isOnlyTitled(table: Table, lines: readonly Line[], options: TraceOptions): boolean {
  if (options.column || options.processColumn) return false;
  const rows = lines.filter(({ number, words }) => number >= table.line && words.length > 0);
  const shape = shapeOfAll(rows, options.format);
  if (shape === 'marked') return obviousColumn(table) === undefined || options.format === 'course';
  return shape !== undefined && shape !== 'numbers';
}

/** `sample` is the start of the trace, after any lines that the reader said to skip. */
export function findLayout(sample: string, options = parseTraceOptions({})): Layout {
  const lines = linesOf(sample, (options.skip ?? 0) + 1);
  const pageSize = options.pageSize ?? PAGE;
  const table = findHeadedTable(lines);
  if (table && !isOnlyTitled(table, lines, options)) {
    const above = lines.filter(
      (it) => it.words.length > 0 && it.number < (table.header?.line ?? 0),
    );
    const titles = above.map(({ number }) => number);
    return tableLayout(table, { titles, line: table.line, label: undefined, pageSize }, options);
  }
  const preamble = splitPreamble(lines, options);
  const titles = preamble.titles.map(({ number }) => number);
  const line = preamble.lines[0]?.number ?? (options.skip ?? 0) + 1;
  return bareLayout(preamble, { titles, line, label: preamble.label, pageSize }, options);
}
