// From a file's bytes to its text, however it was saved.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import isUtf8 from 'isutf8';
import { MAX_TEXT_BYTES, TEXT_TOO_LONG } from './lines.ts';
import { fail } from './problem.ts';

/** Format 1 also read UTF-16 with no byte-order mark, whose first letter is half a zero. */
const unmarked = (bytes: Uint8Array): string =>
  ['utf-16be', 'utf-16le'][bytes.subarray(0, 2).indexOf(0)] ??
  (isUtf8(bytes) ? 'utf-8' : 'windows-1252');

/** The library's decoder, since that of Node 20 takes windows-1252 for Latin-1. */
export const decoderFor = (bytes: Uint8Array): InstanceType<typeof globalThis.TextDecoder> =>
  new TextDecoder(getBOMEncoding(bytes) ?? unmarked(bytes));

export const decodeText = (bytes: Uint8Array): string => decoderFor(bytes).decode(bytes);

/** Stops reading at the limit, so that even an endless source is refused at once. */
export async function readText(
  source: AsyncIterable<Uint8Array>,
  most = MAX_TEXT_BYTES,
  refusal = TEXT_TOO_LONG,
): Promise<string> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of source) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > most) fail(undefined, refusal);
  }
  return decodeText(new Uint8Array(await new Blob(chunks as BlobPart[]).arrayBuffer()));
}
