// From a trace's bytes, however many, to its references.

import type { References } from '../scenario/index.ts';
import { decodeText, fail, printable, splitLines, startOfLine } from '../text/index.ts';
import { afterLines, type Bytes, isGzip, joined, peek, plainBytes } from './bytes.ts';
import { COMMA, CR, hasByteOrderMark, LF, SPACE } from './characters.ts';
import { findLayout, type Layout, looksLikeTrace } from './detect.ts';
import { FIRST_SHOWN, notesOn } from './notes.ts';
import { Numbering } from './numbering.ts';
import { parseTraceOptions, type TraceFormat } from './options.ts';
import { labelLength } from './preamble.ts';
import { RowReader } from './rows.ts';
import { Scanner } from './scanner.ts';

const SAMPLE_BYTES = 32 * 1024;
const MAX_LINE = 2 ** 20;
const MAX_BYTES = 8 * 2 ** 30;
/** Or a small gzip file of blanks would be read for minutes, up to MAX_BYTES. */
const MAX_BYTES_PER_REFERENCE = 1024;
const SPARE_BYTES = 16 * 2 ** 20;

export interface Trace {
  readonly format: TraceFormat;
  /** How it was read, what was passed over, and how it starts. */
  readonly notes: readonly string[];
  readonly references: References;
  /** The real number of each page that `references` counts. */
  pages(): Float64Array;
  /** If the pages have no numbers of their own, what each is called. */
  readonly names: readonly string[] | undefined;
}

/** The start of a trace as text, without a last line or word that may be cut short. */
function sampleOf(head: Uint8Array): string {
  if (head.length < SAMPLE_BYTES) return decodeText(head);
  const sample = head.subarray(0, SAMPLE_BYTES);
  const line = sample.findLastIndex((byte) => byte === LF || byte === CR);
  const word = sample.findLastIndex((byte) => byte <= SPACE || byte === COMMA);
  return decodeText(
    sample.subarray(0, line > SAMPLE_BYTES / 2 ? line : word > 0 ? word : undefined),
  );
}

export const startsAsTrace = (head: Uint8Array): boolean =>
  isGzip(head) || looksLikeTrace(sampleOf(head));

function refuseBinary(sample: string, skip: number): void {
  const at = sample.search(/[\0\cA-\cH]/);
  if (at < 0) return;
  fail(
    startOfLine(skip + splitLines(sample.slice(0, at)).length),
    `this file is not text, since this line has a byte of ${sample.charCodeAt(at)}; convert its records to one page number or address a line`,
  );
}

async function* limited(source: Bytes, lines: () => number): Bytes {
  let bytes = 0;
  for await (const chunk of source) {
    yield chunk;
    bytes += chunk.length;
    if (bytes > MAX_BYTES) fail(undefined, 'a trace is limited to 8 GiB, once unpacked');
    if (bytes > SPARE_BYTES + MAX_BYTES_PER_REFERENCE * lines())
      fail(undefined, 'a trace is limited to 16 MiB, and 1 KiB more for each reference in it');
  }
}

/** Blanks out a byte-order mark or a label, so that what follows keeps its column. */
async function withoutLabel(source: Bytes, { label }: Layout): Promise<Bytes> {
  const [head, bytes] = await peek(source, SAMPLE_BYTES);
  if (label !== undefined) {
    const start = String.fromCharCode(...head.subarray(0, 4096)).replace(/[\r\n].*/s, '');
    head.fill(SPACE, 0, labelLength(start));
  }
  if (hasByteOrderMark(head, 0)) head.fill(SPACE, 0, 3);
  return bytes;
}

/** So that only a chunk's first line is copied, to join it to what the last chunk left over. */
async function* firstLinesApart(source: Bytes): Bytes {
  for await (const chunk of source) {
    const end = chunk.indexOf(LF) + 1;
    if (end > 0) yield chunk.subarray(0, end);
    if (end < chunk.length) yield chunk.subarray(end);
  }
}

async function feed(reader: Scanner | RowReader, bytes: Bytes): Promise<void> {
  let rest: Uint8Array = new Uint8Array();
  for await (const chunk of firstLinesApart(bytes)) {
    const piece = joined(rest, chunk);
    const cut = reader.lastCut(piece);
    if (cut === 0 && piece.length > MAX_LINE)
      fail(startOfLine(reader.line), 'a line is limited to 1 MiB, unless it is all numbers');
    // One class of array, whatever the source gives, keeps the scanner's loops fast.
    reader.scan(new Uint8Array(piece.buffer, piece.byteOffset, cut));
    rest = piece.subarray(cut);
  }
  reader.scan(new Uint8Array(rest));
}

/** Throws an InputError at the first line that cannot be read, or an Ambiguity. */
export async function readTrace(source: Bytes, options = parseTraceOptions({})): Promise<Trace> {
  const { skip = 0 } = options;
  const numbering = new Numbering();
  const all = limited(await plainBytes(source), () => skip + numbering.added);
  const [head, bytes] = await peek(afterLines(all, skip), SAMPLE_BYTES);
  const sample = sampleOf(head);
  refuseBinary(sample, skip);
  const layout = findLayout(sample, options);
  const byRows = layout.columns !== undefined || layout.shape === 'letters';
  // The scanner counts Valgrind's lines, so it is given whatever follows the last title.
  const line = byRows || layout.label ? layout.line : (layout.titles.at(-1) ?? skip) + 1;
  const reader = new (byRows ? RowReader : Scanner)(layout, numbering, line);
  await feed(reader, await withoutLabel(afterLines(bytes, line - 1 - skip), layout));

  const { banners = 0, crossings = 0 } = reader instanceof Scanner ? reader : {};
  const references = numbering.references();
  if (references.count === 0) {
    const why =
      banners > 0 ? '; lackey needs --trace-mem=yes' : skip ? ' after the skipped lines' : '';
    fail(undefined, `there are no references in this${why}`);
  }
  const named = reader instanceof RowReader && reader.names.size > 0;
  const names = named ? [...reader.names.keys()].map(printable) : undefined;
  const first = numbering.first(FIRST_SHOWN).map((page) => names?.[page] ?? page);
  const more = references.count > FIRST_SHOWN;
  return {
    format: layout.format,
    notes: notesOn(layout, options, { banners, crossings, first, more }),
    references,
    pages: () => numbering.pages(),
    names,
  };
}
