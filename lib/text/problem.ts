// Mistakes in what a user wrote, each with its place.
import { distance } from 'fastest-levenshtein';

/** Lines and columns count from 1. */
export interface Place {
  readonly line: number;
  readonly column: number;
  readonly length: number;
}

export const startOfLine = (line: number): Place => ({ line, column: 1, length: 0 });

export interface Problem {
  readonly message: string;
  /** Missing where the fault is not in the text, as with a setting given from outside. */
  readonly place?: Place | undefined;
}

export class InputError extends Error {
  override readonly name = 'InputError';
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    super(problems.map((problem) => formatProblem(problem)).join('\n'));
    this.problems = problems;
  }
}

export function fail(place: Place | undefined, message: string): never {
  const { line, column, length } = place ?? { line: 0, column: 0, length: 0 };
  throw new InputError([{ message, place: place && { line, column, length } }]);
}

/** A user's text with nothing that could steer a terminal, forge a line or turn one around. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, '\uFFFD');
}

/** A library's own message, which may hold any amount of a user's text. */
export function relayed(message: string): string {
  return printable(message.length > 200 ? `${message.slice(0, 200)}…` : message);
}

/** `FILE:LINE:COLUMN: what is wrong`, as compilers write it. */
export function formatProblem({ place, message }: Problem, file?: string): string {
  const where = [file && printable(file), place?.line, place?.column].filter(
    (part) => part !== undefined,
  );
  return where.length > 0 ? `${where.join(':')}: ${message}` : message;
}

/** A user's text inside a message: short, and with no character that could steer a terminal. */
export function quote(text: string): string {
  const shown = text.length > 40 ? `${text.slice(0, 40)}…` : text;
  return `"${shown.replace(/\p{C}/gu, (c) => `\\u{${c.codePointAt(0)?.toString(16)}}`)}"`;
}

export function listOf(words: readonly string[], conjunction = 'or'): string {
  if (words.length < 2) return words.join('');
  return `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}`;
}

const MAX_COMPARED = 80;

function typoDistance(typed: string, meant: string): number {
  const letters = (word: string): string => [...word].sort().join('');
  // Swapped letters are one slip of the hand, though two edits.
  const edits = distance(typed, meant);
  return edits > 1 && typed.length === meant.length && letters(typed) === letters(meant)
    ? 1
    : edits;
}

/** `; did you mean "…"?` if one of the candidates is close enough, and otherwise nothing. */
export function didYouMean(typed: string, candidates: Iterable<string>): string {
  const word = typed.slice(0, MAX_COMPARED).toLowerCase();
  let best: string | undefined;
  let least = Math.max(1, Math.floor(word.length / 3)) + 1;
  for (const candidate of candidates) {
    const lower = candidate.slice(0, MAX_COMPARED).toLowerCase();
    const edits = word.length > 2 && lower.startsWith(word) ? 1 : typoDistance(word, lower);
    if (candidate !== typed && edits < least) [best, least] = [candidate, edits];
  }
  return best === undefined ? '' : `; did you mean ${quote(best)}?`;
}

const isIn = (others: readonly Problem[], problem: Problem): boolean =>
  others.some((it) => formatProblem(it) === formatProblem(problem));

/** One machine's problems, each with its side unless the other machine has it too. */
export function onSide(
  side: 'left' | 'right',
  own: readonly Problem[],
  others: readonly Problem[],
): Problem[] {
  return own.map((it) =>
    isIn(others, it) ? it : { place: it.place, message: `on the ${side} machine, ${it.message}` },
  );
}

/** Side by side, the problems of both machines. */
export function bySide(left: readonly Problem[], right: readonly Problem[]): Problem[] {
  return [
    ...onSide('left', left, right),
    ...onSide(
      'right',
      right.filter((it) => !isIn(left, it)),
      left,
    ),
  ];
}

/** More than this at once help nobody. */
export const MAX_PROBLEMS = 20;
