// What comes before a trace's first reference: titles, a label, or a program's settings.
import { quote } from '../text/index.ts';
import { unitNamed } from './columns.ts';
import { isLetter, isNumber, type Line, wordsIn } from './lines.ts';
import { Ambiguity, type TraceOptions } from './options.ts';

const MAX_TITLES = 20;
const LABEL_OF_REFERENCES = /page|ref|string|seq|trace|access|addr|request/i;
const LABEL_OF_SETTING = /size|count|total|length|frame|number of|num\b|no\b/i;

export interface Preamble {
  readonly titles: readonly Line[];
  /** The words before the first references, on their line. */
  readonly label: string | undefined;
  /** The rest, with that label taken out. */
  readonly lines: readonly Line[];
}

/** A label ends at its colon or equals sign, or else before its first digit. */
export const labelLength = (raw: string): number => /^[^:=]*[:=]|^\D*/.exec(raw)?.[0].length ?? 0;

/** A row of references has a letter or a number first, or at any rate several numbers. */
function isWordy({ words }: Line): boolean {
  const [first = '', second = ''] = words;
  if (/^0x[\da-f]+:$/i.test(first) || (isNumber(first) && isNumber(second))) return false;
  return words.some((word) => /\p{L}{2}/u.test(word) && !isNumber(word));
}

/** The references after a label, as in "Pages: 7 0 1". Nothing if the line is a title. */
function afterLabel(line: Line, alone: boolean, options: TraceOptions): Line | undefined {
  const label = line.raw.slice(0, labelLength(line.raw));
  const words = wordsIn(line.raw.slice(label.length));
  const signed = /[:=]$/.test(label);
  const listed = words.every(isNumber) || (words.length > 1 && words.every(isLetter));
  if (!listed || (words.length < (signed ? 1 : 2) && !(alone && words.length))) return undefined;
  const fitting = LABEL_OF_REFERENCES.test(label) && !LABEL_OF_SETTING.test(label);
  if (words.length === 1 && !fitting && !alone) return undefined;
  if (alone || options.skip !== undefined || (fitting && words.length > 1))
    return { ...line, raw: line.raw.slice(label.length), words };
  throw new Ambiguity(
    line.number,
    `is ${quote(line.raw.trim())} a title, or does it hold the first references? Choose ${options.spell('skip', line.number)} for a title, or ${options.spell('skip', line.number - 1)} for references`,
    ['skip'],
  );
}

/** Passing over a line with a run of numbers in it could lose references. */
const hasRun = ({ words }: Line): boolean =>
  words.some((_, at) => at >= 2 && words.slice(at - 2, at + 1).every(isNumber));

/** Two lines of the same shape with words and numbers in them, such as "READ,7", are rows. */
const areRows = (...lines: (Line | undefined)[]): boolean =>
  lines.every(
    (it) =>
      it &&
      isWordy(it) &&
      it.words.length === lines[0]?.words.length &&
      it.words.some(isNumber) &&
      !/[:=]\s/.test(it.raw),
  );

/** One word under a column's name, such as "NaN", is its first cell and no second title. */
const isFirstCell = ({ words }: Line, above: Line | undefined): boolean =>
  words.length === 1 && unitNamed(above?.raw ?? '') !== undefined && !unitNamed(words[0] ?? '');

export function splitPreamble(all: readonly Line[], options: TraceOptions): Preamble {
  const lines = all.filter(({ words }) => words.length > 0);
  let count = 0;
  for (const line of lines.slice(0, MAX_TITLES)) {
    if (!isWordy(line) || areRows(line, lines[count + 1])) break;
    if (isFirstCell(line, lines[count - 1])) break;
    const last = count === lines.length - 1;
    const rest = afterLabel(line, last, options);
    if (rest) {
      const label = line.raw.slice(0, labelLength(line.raw)).trim();
      return { titles: lines.slice(0, count), label, lines: [rest, ...lines.slice(count + 1)] };
    }
    if (last || hasRun(line)) break;
    count++;
  }
  return { titles: lines.slice(0, count), label: undefined, lines: lines.slice(count) };
}

/** How many lines of a few numbers stand above a long line, or above as many as the first counts. */
function linesOfSettings(lines: readonly Line[]): number {
  const long = lines.slice(0, MAX_TITLES).findIndex(({ words }) => words.length > 3);
  const most = Math.max(...lines.slice(0, Math.max(0, long)).map(({ words }) => words.length));
  if (long > 0 && (lines[long]?.words.length ?? 0) > 2 * most) return long;
  const [count = '', ...rest] = lines.flatMap(({ words }) => words);
  const counted = rest.length > 3 && Number(count) === rest.length && !rest.includes(count);
  return counted && lines[0]?.words.length === 1 ? 1 : 0;
}

/** Many a course's input starts with a page size, a number of frames or a count. */
export function refuseSettings(lines: readonly Line[], { skip, spell }: TraceOptions): void {
  const [first, last] = [lines[0], lines[linesOfSettings(lines) - 1]];
  if (skip !== undefined || !first || !last) return;
  throw new Ambiguity(
    first.number,
    `are the numbers up to line ${last.number} references, or settings such as a count? Choose ${spell('skip', last.number)} to pass over them, or ${spell('skip', 0)} to keep them`,
    ['skip'],
  );
}
