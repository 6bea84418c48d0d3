// Decodes the core's `struct message` by the layouts generated from its .def files.
import type { Records, TraceEvent } from './generated/abi.ts';
import { MESSAGES } from './generated/layouts.ts';

type Field =
  | { readonly name: string; readonly scalar: 'number' | 'bigint' | 'boolean' | 'string' }
  | { readonly name: string; readonly values: readonly string[] }
  | { readonly name: string; readonly record: string };

export type Message =
  | {
      [Name in keyof Records]: { readonly name: Name; readonly fields: Records[Name] };
    }[keyof Records]
  | { readonly name: TraceEvent['kind']; readonly fields: object };

const utf8 = new TextDecoder();

export function readString(memory: ArrayBuffer, pointer: number): string {
  const bytes = new Uint8Array(memory, pointer);
  return utf8.decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** The signed 64-bit word at that index. */
export const wordAt = (halves: Uint32Array, index: number): number =>
  (halves[2 * index] ?? 0) + ((halves[2 * index + 1] ?? 0) | 0) * 2 ** 32;

/** Where the reading of one message has got to. */
interface Cursor {
  readonly halves: Uint32Array<ArrayBuffer>;
  index: number;
}

type Reader = (cursor: Cursor) => unknown;

const nextWord = (cursor: Cursor): number => wordAt(cursor.halves, ++cursor.index);

const SCALARS: Record<'number' | 'bigint' | 'boolean' | 'string', Reader> = {
  number: nextWord,
  boolean: (cursor) => nextWord(cursor) !== 0,
  string: (cursor) => readString(cursor.halves.buffer, nextWord(cursor)),
  bigint(cursor) {
    const at = 2 * ++cursor.index;
    return (BigInt(cursor.halves[at + 1] ?? 0) << 32n) | BigInt(cursor.halves[at] ?? 0);
  },
};

function fieldReader(field: Field): Reader {
  if ('record' in field) return recordReader(MESSAGES.findIndex((it) => it.name === field.record));
  return 'values' in field ? (cursor) => field.values[nextWord(cursor)] : SCALARS[field.scalar];
}

const readers: Reader[] = [];

/** Made once for each kind, since a large picture takes many thousands of records. */
function recordReader(kind: number): Reader {
  if (readers[kind]) return readers[kind];
  const layout: readonly Field[] = MESSAGES[kind]?.fields ?? [];
  const fields = layout.map((field) => ({ name: field.name, read: fieldReader(field) }));
  const blank = Object.fromEntries(fields.map(({ name }) => [name, undefined]));
  readers[kind] = (cursor) => {
    const record: Record<string, unknown> = { ...blank };
    for (const { name, read } of fields) record[name] = read(cursor);
    return record;
  };
  return readers[kind];
}

/** `halves` is the whole of the module's memory. */
export function readMessage(halves: Uint32Array<ArrayBuffer>, pointer: number): Message {
  const kind = halves[pointer / 4] ?? 0;
  const fields = recordReader(kind)({ halves, index: pointer / 8 });
  return { name: MESSAGES[kind]?.name ?? '', fields } as Message;
}
