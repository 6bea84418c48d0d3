// A text's lines, however they were ended.
import { fail } from './problem.ts';

/** The longest scenario, in characters. */
export const MAX_TEXT_LENGTH = 8 * 1024 * 1024;
/** UTF-16 takes two bytes a character. */
export const MAX_TEXT_BYTES = 2 * MAX_TEXT_LENGTH;
export const TEXT_TOO_LONG = 'the text is longer than the limit of 8 MiB';

/** Without a byte-order mark, and with LF after each line. A file converted twice has CR CR LF. */
export function normaliseLines(text: string): string {
  return text
    .replace(/^\uFEFF/, '')
    .replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)));
}

export function splitLines(text: string): string[] {
  if (text.length > MAX_TEXT_LENGTH) fail(undefined, TEXT_TOO_LONG);
  return normaliseLines(text).split('\n');
}
