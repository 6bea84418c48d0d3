// Cuts a line into words, keeping each one's place.
import { fail, type Place, quote } from '../text/index.ts';

export interface Word extends Place {
  readonly text: string;
}

/** The name of a variable or a queue, which must be told from the signs around it in {…}. */
export const IDENTIFIER = /^[\p{L}_][\p{L}\p{N}_]*$/u;

/** Includes the invisible characters that come along with text pasted from a slide. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: DOS editors end a file with Ctrl-Z.
const SPACE = /[\s\u200B\u2060\u001A]/;
const CONTROL = new RegExp(`(?!${SPACE.source})\\p{Cc}`, 'u');
const CLOSERS: Record<string, string> = { '{': '}', '[': ']' };

export function slice(word: Word, start: number, end = word.text.length): Word {
  const raw = word.text.slice(start, end);
  const text = raw.trim();
  const column = word.column + start + raw.indexOf(text);
  return { text, line: word.line, column, length: text.length };
}

/** Where `character` first stands outside {braces}, or -1. */
export function indexOutsideBraces({ text }: Word, character: string): number {
  let inside = false;
  for (let index = 0; index < text.length; index++) {
    if (!inside && text[index] === character) return index;
    inside = text[index] === '{' || (inside && text[index] !== '}');
  }
  return -1;
}

/** Spaces inside {braces} and [brackets] do not end a word. A colon outside them is a word. */
export function splitWords(source: string, line: number): Word[] {
  const text = source.split('#', 1)[0] ?? '';
  const whole: Word = { text, line, column: 1, length: text.length };
  const control = text.search(CONTROL);
  if (control >= 0) {
    const found = slice(whole, control, control + 1);
    fail(
      found,
      `expected text, not the control character ${quote(found.text)} (a colour code, or a binary file?)`,
    );
  }
  const words: Word[] = [];
  const open: number[] = [];
  let start = 0;
  for (let index = 0; index <= text.length; index++) {
    const character = text[index] ?? ' ';
    if (character in CLOSERS) open.push(index);
    else if (character === '}' || character === ']') {
      if (CLOSERS[text[open.pop() ?? -1] ?? ''] !== character) {
        fail(slice(whole, index, index + 1), `this ${quote(character)} closes nothing`);
      }
    } else if (open.length === 0 && (character === ':' || SPACE.test(character))) {
      if (index > start) words.push(slice(whole, start, index));
      if (character === ':') words.push(slice(whole, index, index + 1));
      start = index + 1;
    }
  }
  const unclosed = open.pop();
  if (unclosed !== undefined) {
    const opener = slice(whole, unclosed, unclosed + 1);
    fail(
      opener,
      `expected a ${quote(CLOSERS[opener.text] ?? '')} to close this ${quote(opener.text)}`,
    );
  }
  return words;
}

/** A line's words, taken one at a time. */
export class WordReader {
  /** The right form of the line, shown when a word is missing or left over. */
  usage = '';
  readonly #words: readonly Word[];
  #next = 0;

  constructor(words: readonly Word[]) {
    this.#words = words;
  }

  peek(ahead = 0): Word | undefined {
    return this.#words[this.#next + ahead];
  }

  optional(): Word | undefined {
    return this.peek() && this.#words[this.#next++];
  }

  take(what: string): Word {
    const last = this.#words.at(-1);
    const after = last && { line: last.line, column: last.column + last.length, length: 0 };
    return this.optional() ?? fail(after, `expected ${what}${this.#hint()}`);
  }

  rest(): Word[] {
    const words = this.#words.slice(this.#next);
    this.#next = this.#words.length;
    return words;
  }

  end(): void {
    const extra = this.peek();
    if (extra) fail(extra, `expected the end of the line, not ${quote(extra.text)}${this.#hint()}`);
  }

  #hint(): string {
    return this.usage && ` (${this.usage})`;
  }
}
