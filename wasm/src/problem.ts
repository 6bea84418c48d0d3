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

/** `FILE:LINE:COLUMN: what is wrong`, as compilers write it. */
export function formatProblem({ place, message }: Problem, file?: string): string {
  const where = [file, place?.line, place?.column].filter((part) => part !== undefined);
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

function typoDistance(typed: string, meant: string): number {
  const letters = (word: string): string => [...word].sort().join('');
  // Swapped letters are one slip of the hand, though two edits.
  return typed !== meant && letters(typed) === letters(meant) ? 1 : distance(typed, meant);
}

/** `; did you mean "…"?` if one of the candidates is close enough, and otherwise nothing. */
export function didYouMean(typed: string, candidates: Iterable<string>): string {
  const word = typed.slice(0, 80).toLowerCase();
  let best: string | undefined;
  let least = Math.max(1, Math.floor(word.length / 3)) + 1;
  for (const candidate of candidates) {
    const lower = candidate.toLowerCase();
    const edits = word.length > 2 && lower.startsWith(word) ? 1 : typoDistance(word, lower);
    if (candidate !== typed && edits < least) [best, least] = [candidate, edits];
  }
  return best === undefined ? '' : `; did you mean ${quote(best)}?`;
}
