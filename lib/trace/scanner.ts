// Reads a trace's references from its bytes, with no string made for a line unless it is wrong.

import { decodeText, fail, quote } from '../text/index.ts';
import { endOfLines } from './bytes.ts';
import {
  COMMENT,
  CR,
  DIGIT,
  HASH,
  hasByteOrderMark,
  LACKEY_KIND,
  LF,
  PAGE,
  SEPARATOR,
  tableOf,
  VALGRINDS_OWN,
  X,
  ZERO,
} from './characters.ts';
import type { Layout, Shape } from './detect.ts';
import { readLackeyFast, readNumbersFast } from './fast-paths.ts';
import type { Numbering } from './numbering.ts';
import { pageOf, smallEnough } from './numbers.ts';

/** No instruction touches more, and a wild size would stand for millions of references. */
const MAX_ACCESS = 65_536;
const PAGES_IN_64_BITS = 2 ** 64 / PAGE;
const LOWER = 0x20;
const COURSE_KIND = tableOf('RWLSrwls');
const DINERO_KIND = tableOf('0123');
const COLON = 0x3a;
const ENDS_LINE = tableOf('\n\r#');

const EXAMPLES: Readonly<Partial<Record<Shape, string>>> = {
  lackey: '" L 04001000,8"',
  unsized: '"L 04001000"',
  marked: '"0041f7a0 R" or "l 0x1fffff50"',
  dinero: '"2 40a100"',
  pin: '"0x401003: W 0x7ffd2908"',
};

export class Scanner {
  /** Lines of Valgrind's own, and accesses that lay in more than one page. */
  banners = 0;
  crossings = 0;

  line: number;

  readonly #layout: Layout;
  readonly #numbering: Numbering;
  #bytes: Uint8Array = new Uint8Array();
  #at = 0;
  /** Below 0 if the line began in an earlier piece. */
  #lineStart = 0;
  /** The last number read, as its page and the rest. Together they could overflow a double. */
  #page = 0;
  #offset = 0;

  constructor(layout: Layout, numbering: Numbering, line: number) {
    this.#layout = layout;
    this.line = line;
    this.#numbering = numbering;
  }

  /** Where `bytes` can be cut for `scan`: after a line, or in a long line of numbers, after one. */
  lastCut(bytes: Uint8Array): number {
    const line = endOfLines(bytes);
    if (line > 0 || this.#layout.shape !== 'numbers') return line;
    return bytes.includes(HASH) ? 0 : bytes.findLastIndex((byte) => SEPARATOR[byte]) + 1;
  }

  scan(bytes: Uint8Array): void {
    const { shape, unit, base, pageSize } = this.#layout;
    const fastPath =
      shape === 'lackey'
        ? base === 16 && pageSize === PAGE && readLackeyFast
        : shape === 'numbers' && unit === 'pages' && base === 10 && readNumbersFast;
    this.#lineStart -= this.#bytes.length;
    this.#bytes = bytes;
    this.#at = 0;
    while (this.#at < bytes.length) {
      if (fastPath) {
        const { end, lines, lineStart } = fastPath(bytes, this.#at, this.#numbering);
        this.#at = end;
        this.line += lines;
        if (lines > 0) this.#lineStart = lineStart;
      }
      if (!this.#more()) this.#skipLine();
      else if (hasByteOrderMark(bytes, this.#at)) this.#at += 3;
      else if (shape === 'numbers') this.#reference(this.#at);
      else if (shape === 'marked') this.#markedLine();
      else if (shape === 'dinero') this.#dineroLine();
      else if (shape === 'pin') this.#pinLine();
      else this.#lackeyLine();
    }
  }

  /** Passes over separators. False at the end of the line's data. */
  #more(): boolean {
    const bytes = this.#bytes;
    let at = this.#at;
    while (at < bytes.length && SEPARATOR[bytes[at] as number]) at++;
    this.#at = at;
    if (at >= bytes.length) return false;
    if (bytes[at] !== HASH) return !ENDS_LINE[bytes[at] as number];
    return String.fromCharCode(...bytes.subarray(at, at + 8)).search(COMMENT) !== 0;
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
      this.line += endsInLf ? 1 : end - at;
      at = endsInLf ? end + 1 : end;
      this.#lineStart = at;
    }
    this.#at = at;
  }

  get #expected(): string {
    const { shape, unit } = this.#layout;
    if (EXAMPLES[shape]) return `a line such as ${EXAMPLES[shape]}`;
    return unit === 'pages' ? 'a page number' : 'an address';
  }

  #refuse(from = Math.max(0, this.#lineStart), why = `expected ${this.#expected}`): never {
    const [text = ''] = decodeText(this.#bytes.subarray(from, from + 200)).split(/[\r\n]/);
    const place = { line: this.line, column: from - this.#lineStart + 1, length: 0 };
    return fail(place, `${why}, not ${quote(text.trim())}`);
  }

  #refuseSize(from?: number): never {
    const { unit, pageSize } = this.#layout;
    return this.#refuse(from, `expected ${smallEnough(unit, pageSize)}`);
  }

  /** Whether a word has ended here. */
  #atBreak(): boolean {
    const byte = this.#at < this.#bytes.length ? (this.#bytes[this.#at] as number) : LF;
    return SEPARATOR[byte] === 1 || ENDS_LINE[byte] === 1;
  }

  /** False if there is no number here. One of more than 64 bits is not read exactly. */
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
    return at > start && this.#atBreak();
  }

  /** A one-letter word. */
  #kind(kinds: Uint8Array): boolean {
    if (!this.#more() || !kinds[this.#bytes[this.#at] as number]) return false;
    this.#at++;
    return this.#atBreak() || this.#refuse();
  }

  /** The page of the byte that lies `beyond` the last number read. */
  #pageAt(beyond: number): number | undefined {
    const { unit, pageSize } = this.#layout;
    const size = unit === 'pages' ? 1 : pageSize;
    const page = this.#page + ((this.#offset + beyond) >> 12);
    if (page >= PAGES_IN_64_BITS) return undefined;
    if (size === PAGE) return page;
    const address = this.#page * PAGE + this.#offset + beyond;
    if (Number.isSafeInteger(address)) return Math.floor(address / size);
    return pageOf(BigInt(this.#page) * BigInt(PAGE) + BigInt(this.#offset + beyond), size);
  }

  /** Reads a page number or an address. A mistake is blamed on `from`, or else on the line. */
  #reference(from?: number): void {
    if (!this.#more() || !this.#number(this.#layout.base)) this.#refuse(from);
    this.#numbering.add(this.#pageAt(0) ?? this.#refuseSize(from));
  }

  #endLine(): void {
    if (this.#more()) this.#refuse();
    this.#skipLine();
  }

  /** Some courses put a third number after the address, which is not a size. */
  #markedLine(): void {
    const kindFirst = this.#kind(COURSE_KIND);
    this.#reference();
    if (kindFirst ? this.#more() && !this.#number(10) : !this.#kind(COURSE_KIND)) this.#refuse();
    this.#endLine();
  }

  /** Dinero ignores whatever follows the address. */
  #dineroLine(): void {
    if (!this.#kind(DINERO_KIND)) this.#refuse();
    this.#reference();
    this.#skipLine();
  }

  /** The instruction's own address comes first, and is no reference. Later versions add the value. */
  #pinLine(): void {
    const start = this.#at;
    this.#number(16);
    if (this.#at === start || this.#bytes[this.#at++] !== COLON || !this.#kind(COURSE_KIND))
      this.#refuse();
    this.#reference();
    this.#skipLine();
  }

  /** The number after an address, which this leaves as the last one read. */
  #size(): number {
    const [page, offset] = [this.#page, this.#offset];
    if (!this.#more() || !this.#number(10)) this.#refuse();
    const size = this.#page * PAGE + this.#offset;
    if (size > MAX_ACCESS)
      this.#refuse(undefined, `expected an access of at most ${MAX_ACCESS} bytes`);
    [this.#page, this.#offset] = [page, offset];
    return size;
  }

  #banner(): void {
    const start = String.fromCharCode(...this.#bytes.subarray(this.#at, this.#at + 40));
    if (!VALGRINDS_OWN.test(start)) this.#refuse();
    this.banners++;
    this.#skipLine();
  }

  #lackeyLine(): void {
    if (!this.#kind(LACKEY_KIND)) {
      this.#banner();
      return;
    }
    this.#reference();
    const size = this.#layout.shape === 'lackey' ? this.#size() : 1;
    const page = this.#pageAt(0) ?? 0;
    const last = this.#pageAt(Math.max(0, size - 1)) ?? this.#refuseSize();
    for (let next = page + 1; next <= last; next++) this.#numbering.add(next);
    if (last > page) this.crossings++;
    this.#endLine();
  }
}
