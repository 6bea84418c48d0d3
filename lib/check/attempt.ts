// A student's lines for a challenge: whether they keep to its rules, and the scenario that they make.
import type { Block, Challenge } from '../lesson/index.ts';
import { splitWords } from '../scenario/index.ts';
import {
  count,
  InputError,
  listOf,
  type Problem,
  quote,
  splitLines,
  startOfLine,
} from '../text/index.ts';

const OPENERS = ['repeat', 'if', 'parallel'];

export interface Attempt {
  readonly scenario: string;
  /** The line at which each block starts. */
  readonly starts: readonly number[];
  /** Where it breaks the challenge's rules. Such an attempt is not run. */
  readonly refusals: readonly Problem[];
}

const wordsIn = (text: string, line = 1): string[] =>
  splitWords(text, line).map((it) => it.text.toLowerCase());

/** A star stands for one word, but not for the colon, or `set *` would let in a process named "set". */
const startsWith = (words: readonly string[], pattern: readonly string[]): boolean =>
  pattern.every((it, at) => (it === '*' ? (words[at] ?? ':') !== ':' : it === words[at])) &&
  (words[1] === ':') === (pattern[1] === ':');

function refusalsOf(
  { allow, lines }: NonNullable<Block['edit']>,
  text: string,
  start: number,
): Problem[] {
  const patterns = allow.map((it) => wordsIn(it));
  const open: number[] = [];
  let used = 0;
  for (const [at, source] of splitLines(text).entries()) {
    const words = wordsIn(source, start + at);
    const keyword = words[1] === ':' ? '' : (words[0] ?? '');
    const refuse = (message: string): Problem[] => [{ place: startOfLine(start + at), message }];
    if (words.length === 0) continue;
    if (++used > lines) return refuse(`this challenge allows ${count(lines, 'line')} here`);
    if (keyword === 'end' || keyword === 'else') {
      // Or a block could take in the fixed lines, and skip or repeat them.
      if (open.length === 0) return refuse(`this ${quote(keyword)} belongs to no block of yours`);
      if (keyword === 'end') open.pop();
    } else if (!patterns.some((it) => startsWith(words, it))) {
      const choices = listOf(allow.map((it) => quote(it.replaceAll('*', 'NAME'))));
      return refuse(`in this challenge, a line here must start with ${choices}`);
    } else if (OPENERS.includes(keyword)) open.push(start + at);
  }
  return open.map((line) => ({
    place: startOfLine(line),
    message: 'expected an "end" for this block',
  }));
}

/** `edits` has a text for each block that can be edited. */
export function attemptOf({ blocks, safeguard }: Challenge, edits: readonly string[]): Attempt {
  const [left, starts, refusals]: [string[], number[], Problem[]] = [[...edits], [], []];
  let lines: string[] = [];
  for (const { text, edit } of blocks) {
    const own = edit ? (left.shift() ?? text) : text;
    const start = lines.length + 1;
    starts.push(start);
    try {
      // A race's line is written by the page, and its block ends among the fixed lines.
      if (edit && !safeguard) refusals.push(...refusalsOf(edit, own, start));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.push(...error.problems);
    }
    lines = lines.concat(splitLines(own));
  }
  return { scenario: lines.join('\n'), starts, refusals };
}

export const startOf = ({ blocks }: Challenge): string[] =>
  blocks.flatMap(({ text, edit }) => (edit ? text : []));

export const solutionOf = ({ blocks }: Challenge): string[] =>
  blocks.flatMap(({ edit }) => edit?.solution ?? []);
