// The first lines of a trace, from which its layout is worked out.
import { splitLines } from '../text/index.ts';
import { COMMENT, VALGRINDS_OWN } from './characters.ts';

export interface Line {
  readonly number: number;
  /** As it stands in the file. */
  readonly raw: string;
  /** What is between its separators, up to any comment. */
  readonly words: readonly string[];
}

export const wordsIn = (raw: string): string[] =>
  raw.replace(COMMENT, '').match(/[^\s,;|"'[\](){}\cZ]+/g) ?? [];

/** Every line but blank ones and Valgrind's own. A comment has no words. */
export function linesOf(sample: string, first: number): Line[] {
  return splitLines(sample)
    .map((raw, index) => ({ number: first + index, raw, words: wordsIn(raw) }))
    .filter(({ raw, words }) => words.length > 0 || raw.includes('#'))
    .filter(({ raw }) => !VALGRINDS_OWN.test(raw));
}

/** Short runs of hexadecimal letters, such as "add", are more likely words. */
export const isNumber = (word: string): boolean =>
  word.length <= 64 && /^(?:0x[\da-f]+|[a-f]*\d[\da-f]*|[a-f]{8,})$/i.test(word);

export const isLetter = (word: string): boolean => /^[a-z]$/i.test(word);
