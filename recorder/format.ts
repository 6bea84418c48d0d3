// A recording as JSON with one result, VMA or page a line, so that its diffs can be read.
import type { Recording } from './recording.ts';
import { type Packed, pack, unpack } from './runs.ts';

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** Whether it is a record, or a list of them. */
const hasRecord = (value: unknown): boolean =>
  Array.isArray(value) ? value.some(hasRecord) : isNested(value);

function write(value: unknown, depth: number): string {
  if (!isNested(value)) return JSON.stringify(value);
  const list = Array.isArray(value);
  const items = Object.entries(value).map(
    ([key, item]) => (list ? '' : `${JSON.stringify(key)}: `) + write(item, depth + 1),
  );
  const body = Object.values(value).some(hasRecord)
    ? items.map((item) => `\n${' '.repeat(depth + 1)}${item}`).join(',')
    : items.join(', ');
  return list ? `[${body}]` : `{${body}}`;
}

export function formatRecording(kernel: string, recording: Recording): string {
  return `${write({ kernel, ...pack(recording) }, 0)}\n`;
}

export function parseRecording(text: string): Recording {
  const { kernel: _, ...packed }: Packed & { kernel: string } = JSON.parse(text);
  return unpack(packed);
}
