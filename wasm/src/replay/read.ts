// From a trace's bytes, however many, to its references.
import { fail } from '../problem.ts';
import type { References } from '../scenario/references.ts';
import { decodeText } from '../text.ts';
import { count } from '../wording.ts';
import { type Bytes, isGzip, joined, peek, plainBytes } from './bytes.ts';
import {
  FORMAT_NAMES,
  type Guess,
  guessFormat,
  looksLikeTrace,
  type TraceFormat,
} from './detect.ts';
import { Numbering } from './numbering.ts';
import { Scanner } from './scanner.ts';

const SAMPLE_BYTES = 32 * 1024;
const MAX_LINE = 2 ** 20;
const MAX_BYTES = 8 * 2 ** 30;
/** Or a small gzip file of blanks would be read for minutes, up to MAX_BYTES. */
const MAX_BYTES_PER_REFERENCE = 1024;
const SPARE_BYTES = 16 * 2 ** 20;

export interface Trace {
  readonly format: TraceFormat;
  /** How it was read, and what was passed over. */
  readonly notes: readonly string[];
  readonly references: References;
  /** The real number of each page that `references` counts. */
  pages(): Float64Array;
}

const withoutMark = (bytes: Uint8Array): Uint8Array =>
  bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;

/** The start of a trace as text, without a last word or character that may be cut short. */
function sampleOf(head: Uint8Array): string {
  const sample = withoutMark(head).subarray(0, SAMPLE_BYTES);
  const end = sample.findLastIndex((byte) => byte <= 0x20 || byte === 0x2c);
  return decodeText(head.length >= SAMPLE_BYTES && end > 0 ? sample.subarray(0, end) : sample);
}

export const startsAsTrace = (head: Uint8Array): boolean =>
  isGzip(head) || looksLikeTrace(sampleOf(head));

function notesOn({ format, base, title }: Guess, { banners, crossings }: Scanner): string[] {
  const bare = format === 'pages' || format === 'addresses';
  return [
    `Read as ${FORMAT_NAMES[format]}${bare ? `, in ${base === 16 ? 'hexadecimal' : 'decimal'}` : ''}.`,
    title ? `Line ${title} was taken for a title.` : '',
    banners > 0 ? `Passed over ${count(banners, 'line')} of Valgrind's own.` : '',
    crossings > 0
      ? `${count(crossings, 'access', 'accesses')} lay in more than one page, and so count${crossings === 1 ? 's' : ''} once for each.`
      : '',
  ].filter(Boolean);
}

function refuseExcess(bytes: number, references: number): void {
  if (bytes > MAX_BYTES) fail(undefined, 'a trace is limited to 8 GiB, once unpacked');
  if (bytes > SPARE_BYTES + MAX_BYTES_PER_REFERENCE * references)
    fail(undefined, 'a trace is limited to 16 MiB, and 1 KiB more for each reference in it');
}

/** Throws an InputError at the first line that cannot be read. */
export async function readTrace(source: Bytes, chosen?: TraceFormat): Promise<Trace> {
  const [head, bytes] = await peek(await plainBytes(source), SAMPLE_BYTES);
  const guess = guessFormat(sampleOf(head), chosen);
  const numbering = new Numbering();
  const scanner = new Scanner(guess, numbering);
  let rest: Uint8Array = new Uint8Array();
  let total = 0;
  for await (const chunk of bytes) {
    const piece = joined(rest, total === 0 ? withoutMark(chunk) : chunk);
    total += chunk.length;
    const cut = scanner.lastCut(piece);
    if (cut === 0 && piece.length > MAX_LINE) scanner.tooLong();
    // One class of array, whatever the source gives, keeps the scanner's loops fast.
    scanner.scan(new Uint8Array(piece.buffer, piece.byteOffset, cut));
    rest = piece.subarray(cut);
    refuseExcess(total, numbering.added);
  }
  scanner.scan(new Uint8Array(rest));
  const references = numbering.references();
  if (references.count === 0) {
    fail(
      undefined,
      `there are no references in this${scanner.banners > 0 ? '; lackey needs --trace-mem=yes' : ''}`,
    );
  }
  return {
    format: guess.format,
    notes: notesOn(guess, scanner),
    references,
    pages: () => numbering.pages(),
  };
}
