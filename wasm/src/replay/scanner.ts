// Reads a trace's references from its bytes, with no string made for a line unless it is wrong.
import { fail, quote, startOfLine } from '../problem.ts';
import { decodeText } from '../text.ts';
import {
  CR,
  DIGIT,
  HASH,
  LACKEY_KIND,
  LF,
  PAGE,
  SEPARATOR,
  tableOf,
  X,
  ZERO,
} from './characters.ts';
import type { Guess, TraceFormat } from './detect.ts';
import type { Numbering } from './numbering.ts';
import { sprintLackey, sprintNumbers } from './sprints.ts';

/** No instruction touches more, and a wild size would stand for millions of references. */
const MAX_ACCESS = 65_536;
const LOWER = 0x20;
const COURSE_KIND = tableOf('RWLSrwls');
const BANNER = tableOf('=-*');
const ENDS_LINE = tableOf('\n\r#');

const EXPECTED: Readonly<Record<TraceFormat, string>> = {
  lackey: 'a line such as " L 04001000,8"',
  course: 'a line such as "0041f7a0 R" or "l 0x1fffff50"',
  pages: 'a page number',
  addresses: 'an address',
};

export class Scanner {
  /** Lines of Valgrind's own, and accesses that lay in more than one page. */
  banners = 0;
  crossings = 0;

  readonly #guess: Guess;
  readonly #numbering: Numbering;
  #bytes: Uint8Array = new Uint8Array();
  #at = 0;
  #line = 1;
  /** Below 0 if the line began in an earlier piece. */
  #lineStart = 0;
  /** The last number read, as its page and the rest. Together they could overflow a double. */
  #page = 0;
  #offset = 0;

  constructor(guess: Guess, numbering: Numbering) {
    this.#guess = guess;
    this.#numbering = numbering;
  }

  /** Where `bytes` can be cut for `scan`: after a line, or in a long line of numbers, after one. */
  lastCut(bytes: Uint8Array): number {
    // A CR at the very end may be half of a CRLF.
    const line = bytes.lastIndexOf(LF) + 1 || bytes.subarray(0, -1).lastIndexOf(CR) + 1;
    const { format, title } = this.#guess;
    if (line > 0 || format === 'lackey' || format === 'course') return line;
    if (this.#line === title || bytes.includes(HASH)) return 0;
    return bytes.findLastIndex((byte) => SEPARATOR[byte]) + 1;
  }

  tooLong(): never {
    return fail(startOfLine(this.#line), 'a line is limited to 1 MiB, unless it is all numbers');
  }

  scan(bytes: Uint8Array): void {
    const { format, base, title } = this.#guess;
    const sprint =
      format === 'lackey' ? sprintLackey : format === 'pages' && base === 10 && sprintNumbers;
    this.#lineStart -= this.#bytes.length;
    this.#bytes = bytes;
    this.#at = 0;
    while (this.#at < bytes.length) {
      if (sprint && this.#line > (title ?? 0)) {
        const { end, lines, lineStart } = sprint(bytes, this.#at, this.#numbering);
        this.#at = end;
        this.#line += lines;
        if (lines > 0) this.#lineStart = lineStart;
      }
      if (this.#line === title) this.#skipLine();
      else if (!this.#more()) this.#skipLine();
      else if (format === 'lackey') this.#lackeyLine();
      else if (format === 'course') this.#courseLine();
      else this.#bareNumber(format === 'pages');
    }
  }

  /** Passes over separators. False at the end of the line's data. */
  #more(): boolean {
    const bytes = this.#bytes;
    let at = this.#at;
    while (at < bytes.length && SEPARATOR[bytes[at] as number]) at++;
    this.#at = at;
    return at < bytes.length && !ENDS_LINE[bytes[at] as number];
  }

  #skipLine(): void {
    const bytes = this.#bytes;
    let at = this.#at;
    while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
    if (at < bytes.length) {
      // A file that has been converted twice has CR CR LF.
      let end = at;
      while (end < bytes.length && bytes[end] === CR) end++;
      const endsInLf = end < bytes.length && bytes[end] === LF;
      this.#line += endsInLf ? 1 : end - at;
      at = endsInLf ? end + 1 : end;
      this.#lineStart = at;
    }
    this.#at = at;
  }

  #refuse(
    from = Math.max(0, this.#lineStart),
    why = `expected ${EXPECTED[this.#guess.format]}`,
  ): never {
    const [text = ''] = decodeText(this.#bytes.subarray(from, from + 200)).split(/[\r\n]/);
    const place = { line: this.#line, column: from - this.#lineStart + 1, length: 0 };
    return fail(place, `${why}, not ${quote(text.trim())}`);
  }

  /** Whether a word has ended here. */
  #atBreak(): boolean {
    const byte = this.#at < this.#bytes.length ? (this.#bytes[this.#at] as number) : LF;
    return SEPARATOR[byte] === 1 || ENDS_LINE[byte] === 1;
  }

  /** False if there is no number here, or one of more than 64 bits. */
  #number(base: number): boolean {
    const bytes = this.#bytes;
    let at = this.#at;
    const prefixed =
      bytes[at] === ZERO && at + 1 < bytes.length && ((bytes[at + 1] as number) | LOWER) === X;
    const radix = prefixed ? 16 : base;
    if (prefixed) at += 2;
    const start = at;
    let page = 0;
    let offset = 0;
    for (; at < bytes.length; at++) {
      const digit = DIGIT[bytes[at] as number] as number;
      if (digit >= radix) break;
      offset = offset * radix + digit;
      page = page * radix + (offset >> 12);
      offset &= PAGE - 1;
    }
    this.#at = at;
    this.#page = page;
    this.#offset = offset;
    return at > start && page < 2 ** 52 && this.#atBreak();
  }

  /** A one-letter word. */
  #kind(kinds: Uint8Array): boolean {
    if (!this.#more() || !kinds[this.#bytes[this.#at] as number]) return false;
    this.#at++;
    return this.#atBreak() || this.#refuse();
  }

  #bareNumber(isPage: boolean): void {
    const start = this.#at;
    if (!this.#number(this.#guess.base)) this.#refuse(start);
    const page = isPage ? this.#page * PAGE + this.#offset : this.#page;
    if (page >= 2 ** 53) this.#refuse(start);
    this.#numbering.add(page);
  }

  #endLine(): void {
    if (this.#more()) this.#refuse();
    this.#skipLine();
  }

  /** Some courses put a third number after the address, which is not a size. */
  #courseLine(): void {
    const kindFirst = this.#kind(COURSE_KIND);
    if (!this.#more() || !this.#number(16)) this.#refuse();
    this.#numbering.add(this.#page);
    if (kindFirst ? this.#more() && !this.#number(10) : !this.#kind(COURSE_KIND)) this.#refuse();
    this.#endLine();
  }

  #lackeyLine(): void {
    const first = this.#bytes[this.#at] as number;
    if (BANNER[first] && this.#bytes[this.#at + 1] === first) {
      this.banners++;
      this.#skipLine();
      return;
    }
    if (!this.#kind(LACKEY_KIND) || !this.#more() || !this.#number(16)) this.#refuse();
    const page = this.#page;
    const offset = this.#offset;
    if (!this.#more() || !this.#number(10)) this.#refuse();
    const size = this.#page * PAGE + this.#offset;
    if (size > MAX_ACCESS)
      this.#refuse(undefined, `expected an access of at most ${MAX_ACCESS} bytes`);
    this.#numbering.add(page);
    for (let next = 1; next * PAGE < offset + size; next++) this.#numbering.add(page + next);
    if (offset + size > PAGE) this.crossings++;
    this.#endLine();
  }
}
