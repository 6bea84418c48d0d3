// A trace's bytes as they arrive: unpacked if gzipped, and with ASCII as ASCII even if saved as UTF-16.

import { decoderFor, fail, InputError } from '../text/index.ts';
import { CR, LF } from './characters.ts';

export type Bytes = AsyncIterable<Uint8Array>;

export function joined(first: Uint8Array, second: Uint8Array): Uint8Array {
  if (first.length === 0) return second;
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** At least `length` bytes, if there are that many; and the whole again, those included. */
export async function peek(source: Bytes, length: number): Promise<[Uint8Array, Bytes]> {
  const iterator = source[Symbol.asyncIterator]();
  let head: Uint8Array = new Uint8Array();
  while (head.length < length) {
    const { done, value } = await iterator.next();
    if (done) break;
    head = joined(head, value);
  }
  head = new Uint8Array(head); // the caller may change it, and the source may still own it
  async function* whole(): Bytes {
    yield head;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return [head, whole()];
}

export async function* chunksOf(stream: ReadableStream<Uint8Array> | null): Bytes {
  const reader = stream?.getReader();
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) yield read.value;
}

export const isGzip = ([first, second]: Uint8Array): boolean => first === 0x1f && second === 0x8b;

async function* gunzipped(source: Bytes): Bytes {
  const iterator = source[Symbol.asyncIterator]();
  let failure: unknown;
  const packed = new ReadableStream<BufferSource>({
    async pull(controller) {
      const { done, value } = await iterator.next().catch((error) => {
        failure = error;
        throw error;
      });
      if (done) controller.close();
      else controller.enqueue(value as BufferSource);
    },
  });
  try {
    yield* chunksOf(packed.pipeThrough(new DecompressionStream('gzip')));
  } catch (error) {
    if (failure || error instanceof InputError) throw failure ?? error;
    // Node reads several gzip files joined into one, but a browser stops after the first.
    fail(
      undefined,
      'this gzip file is cut off or damaged; or it is several joined together, and must be unpacked first',
    );
  }
}

async function* transcoded(source: Bytes, decoder: ReturnType<typeof decoderFor>): Bytes {
  const encoder = new TextEncoder();
  for await (const chunk of source) yield encoder.encode(decoder.decode(chunk, { stream: true }));
  yield encoder.encode(decoder.decode());
}

/** The other encodings have ASCII as ASCII already, and are left as they are, for speed. */
export async function plainBytes(source: Bytes): Promise<Bytes> {
  const [magic, raw] = await peek(source, 2);
  const [start, text] = await peek(isGzip(magic) ? gunzipped(raw) : raw, 3);
  const decoder = decoderFor(start.subarray(0, 3));
  return decoder.encoding.startsWith('utf-16') ? transcoded(text, decoder) : text;
}

/** Where the last whole line ends, or 0. CRs at the very end may yet be followed by an LF. */
export function endOfLines(bytes: Uint8Array): number {
  const end = bytes.lastIndexOf(LF) + 1;
  if (end > 0) return end;
  const last = bytes.findLastIndex((byte) => byte !== CR);
  return last < 0 ? 0 : bytes.lastIndexOf(CR, last) + 1;
}

/** Without its first lines. A line ends at LF, after any CRs; or at a CR that no LF follows. */
export async function* afterLines(source: Bytes, lines: number): Bytes {
  let [left, returns] = [lines, 0];
  for await (const chunk of source) {
    let at = 0;
    for (; left > 0 && at < chunk.length; at++) {
      if (chunk[at] === CR) returns++;
      else [left, returns] = [left - (chunk[at] === LF ? 1 : returns), 0];
      if (left <= 0 && chunk[at] !== LF) break;
    }
    // A run of CRs may have held blank lines beyond those, which must still be counted.
    if (left < 0) yield new Uint8Array(-left).fill(LF);
    left = Math.max(0, left);
    if (at < chunk.length) yield chunk.subarray(at);
  }
}
