// Which format a trace is in, from its first lines.
import { fail, quote, startOfLine } from '../problem.ts';
import { splitLines } from '../text.ts';

export const TRACE_FORMATS = ['lackey', 'course', 'pages', 'addresses'] as const;
export type TraceFormat = (typeof TRACE_FORMATS)[number];

export const FORMAT_NAMES: Readonly<Record<TraceFormat, string>> = {
  lackey: "Valgrind lackey's output",
  course: 'addresses with R or W, or with l or s',
  pages: 'page numbers',
  addresses: 'bare addresses',
};

export interface Guess {
  readonly format: TraceFormat;
  /** The base of numbers that have no `0x`. */
  readonly base: 10 | 16;
  /** The line that is a title and no reference, if there is one. */
  readonly title: number | undefined;
}

const HEX = '(?:0x)?[\\da-f]+';
const LINES: Readonly<Record<'lackey' | 'course' | 'pages', RegExp>> = {
  lackey: new RegExp(`^[ILSM]\\s+${HEX}\\s*,\\s*\\d+$`, 'i'),
  course: new RegExp(`^(?:${HEX}[\\s,;]+[RW]|[LSRW][\\s,;]+${HEX}(?:\\s+\\d+)?)$`, 'i'),
  pages: /^(?:(?:0x[\da-f]+|[a-f]*\d[\da-f]*|[a-f]{8,})(?:[\s,;]+|$))+$/i,
};
/** A 48-bit address space has no higher page. */
const HIGHEST_PAGE = 2 ** 36;

interface Line {
  readonly number: number;
  readonly text: string;
}

function linesOf(sample: string): Line[] {
  return splitLines(sample)
    .map((text, index) => ({
      number: index + 1,
      text: text
        .replace(/#.*/s, '')
        .replaceAll('\u001A', '')
        .replace(/^[\s,;]+|(?<![\s,;])[\s,;]+$/g, ''),
    }))
    .filter(({ text }) => text && !/^(==|--|\*\*)\d+\1/.test(text));
}

/** Of a very long line, only the start. */
const formatOf = ({ text }: Line): TraceFormat | undefined =>
  (['lackey', 'course', 'pages'] as const).find((format) =>
    LINES[format].test(text.length > 200 ? text.slice(0, 200).replace(/[\s,;]\S*$/, '') : text),
  );

/** "References: 1, 2, 3" is no title, since passing over it would lose them. */
const isTitle = (line: Line): boolean =>
  !formatOf(line) &&
  /^[^\d]/.test(line.text) &&
  !/\d[\s,;]+\d+[\s,;]+\d|^[ILSRWM]\s+(0x)?[\da-f]*\d/i.test(line.text);

/** Then the reader can name the very word that is wrong. */
const startsAsNumbers = ({ text }: Line): TraceFormat | undefined =>
  /^\d+[\s,;]+\d+[\s,;]/.test(text) ? 'pages' : undefined;

/** Why bare numbers might be addresses, if they might. */
function doubtAbout(numbers: readonly string[], base: number): string | undefined {
  if (base === 16) return 'are in hexadecimal';
  if (numbers.some((it) => /^0\d{3}/.test(it))) return 'have leading zeros';
  if (numbers.some((it) => Number(it) >= HIGHEST_PAGE)) return 'are very large';
  const aligned = numbers.every((it) => Number(it) % 4096 === 0) && numbers.some(Number);
  return aligned ? 'are all multiples of 4096' : undefined;
}

export function looksLikeTrace(sample: string): boolean {
  return linesOf(sample).slice(0, 2).some(formatOf);
}

/** `sample` is the start of the trace. With `chosen`, only the base and the title are guessed. */
export function guessFormat(sample: string, chosen?: TraceFormat): Guess {
  const lines = linesOf(sample);
  const title =
    lines.length > 1 && lines[0] && isTitle(lines[0]) ? lines.shift()?.number : undefined;
  const [first] = lines;
  const place = first && startOfLine(first.number);
  // Valgrind's banner alone, or no lines at all, will be refused as having no references.
  const found = chosen ?? (first ? (formatOf(first) ?? startsAsNumbers(first)) : 'lackey');
  if (!found) {
    const examples = '" L 04001000,8", "0041f7a0 R", "l 0x1fffff50" or "1,2,3"';
    return fail(
      place,
      `expected a trace, with lines such as ${examples}, not ${quote(first?.text ?? '')}`,
    );
  }
  if (found === 'lackey' || found === 'course') return { format: found, base: 16, title };
  const numbers = lines.filter(formatOf).flatMap(({ text }) => text.split(/[\s,;]+/));
  const padded = found === 'addresses' && numbers.some((it) => /^0\d{5}/.test(it));
  const base = padded || numbers.some((it) => /[a-fx]/i.test(it)) ? 16 : 10;
  const doubt = !chosen && doubtAbout(numbers, base);
  if (doubt) {
    fail(
      place,
      `are these page numbers or addresses? They ${doubt}, and could be either; choose the format "pages" or "addresses"`,
    );
  }
  return { format: found, base, title };
}
