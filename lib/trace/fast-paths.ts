// The two formats that run to many millions of lines, each in one tight loop. A fast path takes only
// what programs write, and stops before anything else, which the scanner then judges.
import { COMMA, CR, DIGIT, LACKEY_KIND, LF, PAGE, SEPARATOR, SPACE, ZERO } from './characters.ts';
import type { Numbering } from './numbering.ts';

export interface FastRead {
  readonly end: number;
  /** The line ends that it passed, and where the last line that it reached starts. */
  readonly lines: number;
  readonly lineStart: number;
}

/** A double holds any number of this many digits, decimal or hexadecimal. */
const MAX_DIGITS = 13;
/** And 32 bits, which are much faster, hold this many decimal ones. */
const SMALL_DIGITS = 9;

const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;

/** Decimal page numbers. */
export function readNumbersFast(bytes: Uint8Array, from: number, numbering: Numbering): FastRead {
  let end = from;
  let lines = 0;
  let lineStart = 0;
  // Room for the longest number and a line end, so that no read below can pass the end.
  for (const last = bytes.length - MAX_DIGITS - 2; end < last; ) {
    let at = end;
    let byte = bytes[at] as number;
    let head = 0;
    for (; isDigit(byte) && at < end + SMALL_DIGITS; byte = bytes[++at] as number)
      head = (Math.imul(head, 10) + byte - ZERO) | 0;
    let value = head;
    for (; isDigit(byte) && at < end + MAX_DIGITS; byte = bytes[++at] as number)
      value = value * 10 + (byte - ZERO);
    if (byte !== LF && !SEPARATOR[byte] && !(byte === CR && bytes[at + 1] === LF)) break;
    if (at > end) numbering.add(value);
    end = at + 1;
    if (byte !== LF) continue;
    lines++;
    lineStart = end;
  }
  return { end, lines, lineStart };
}

/** `I  0400d7d4,8` or ` L 1ffefffd78,8`, within one page. */
export function readLackeyFast(bytes: Uint8Array, from: number, numbering: Numbering): FastRead {
  const digits = DIGIT;
  let end = from;
  let lines = 0;
  // Room for the longest such line, so that no read below can pass the end.
  for (const last = bytes.length - 24; end < last; lines++) {
    const first = bytes[end] as number;
    const second = bytes[end + 1] as number;
    const kind = first === SPACE ? second : second === SPACE ? first : 0;
    if (!LACKEY_KIND[kind] || bytes[end + 2] !== SPACE) break;
    let at = end + 3;
    // The address, in two halves of 32 bits.
    let high = 0;
    let low = 0;
    for (const stop = at + MAX_DIGITS; at < stop; at++) {
      const digit = digits[bytes[at] as number] as number;
      if (digit >= 16) break;
      high = (high << 4) | (low >>> 28);
      low = (low << 4) | digit;
    }
    if (at === end + 3 || bytes[at++] !== COMMA) break;
    let size = 0;
    for (const stop = at + 3; at < stop; at++) {
      const digit = digits[bytes[at] as number] as number;
      if (digit >= 10) break;
      size = size * 10 + digit;
    }
    if (bytes[at] === CR) at++;
    if (size === 0 || bytes[at] !== LF || (low & (PAGE - 1)) + size > PAGE) break;
    numbering.add(high * 2 ** 20 + (low >>> 12));
    end = at + 1;
  }
  return { end, lines, lineStart: end };
}
