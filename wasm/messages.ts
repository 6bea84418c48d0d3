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

const LAYOUTS = new Map<string, readonly Field[]>(MESSAGES.map((it) => [it.name, it.fields]));
const WORD_BYTES = 8;
const utf8 = new TextDecoder();

export function readString(memory: ArrayBuffer, pointer: number): string {
  const bytes = new Uint8Array(memory, pointer);
  return utf8.decode(bytes.subarray(0, bytes.indexOf(0)));
}

export function readMessage(memory: ArrayBuffer, pointer: number): Message {
  const view = new DataView(memory, pointer);
  let offset = 0;

  function readField(field: Field): unknown {
    if ('record' in field) return readFields(field.record);
    offset += WORD_BYTES;
    if ('scalar' in field && field.scalar === 'bigint') return view.getBigUint64(offset, true);
    const word = view.getUint32(offset, true) + view.getInt32(offset + 4, true) * 2 ** 32;
    if ('values' in field) return field.values[word];
    if (field.scalar === 'string') return readString(memory, word);
    return field.scalar === 'boolean' ? word !== 0 : word;
  }

  function readFields(name: string): object {
    const fields: Record<string, unknown> = {};
    for (const field of LAYOUTS.get(name) ?? []) fields[field.name] = readField(field);
    return fields;
  }

  const name = MESSAGES[view.getUint32(0, true)]?.name ?? '';
  return { name, fields: readFields(name) } as Message;
}
