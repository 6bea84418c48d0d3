// What the picture of a teaching machine gives, as tables for paper and for a screen reader.
import type { MachineView, TaskRecord } from '../../../wasm/index.ts';
import type { View } from '../../lesson/index.ts';
import { isTeaching, type Settings } from '../../scenario/index.ts';
import { hex } from '../../text/index.ts';
import type { Block } from '../kind.ts';

const table = (head: readonly string[], rows: readonly (readonly unknown[])[]): Block[] =>
  rows.length > 0 ? [{ head, rows: rows.map((row) => row.map(String)), drawn: true }] : [];

const run = (first: number, count: number): string =>
  count > 1 ? `${first} to ${first + count - 1}` : String(first);

const rights = (valid: boolean, readOnly: boolean): string =>
  !valid ? 'not valid' : readOnly ? 'read-only' : 'valid';

function tablesOf(machine: MachineView, { pid, name, pgd }: TaskRecord, frames: number): Block[] {
  const placeOf = (pfn: number): string =>
    pfn < frames ? `${pfn === pgd ? 'top, ' : ''}in frame ${pfn}` : 'top';
  return [
    ...table(
      [`${name}'s table`, 'Index', 'Frame', 'State'],
      machine
        .given(pid)
        .map((it) => [
          placeOf(it.table),
          run(it.index, it.count),
          run(it.pfn, it.count),
          rights(it.valid, it.readOnly),
        ]),
    ),
    ...table(
      [`${name}'s segment`, 'Base', 'Limit', 'Grows', 'State'],
      machine
        .segments(pid)
        .map((it) => [
          it.number,
          it.base,
          it.limit,
          it.growsDown ? 'down' : 'up',
          rights(true, it.readOnly),
        ]),
    ),
  ];
}

export function givenTables(
  settings: Settings,
  machine: MachineView,
  picture: readonly View[],
): Block[] {
  if (!isTeaching(settings) || picture.length === 0) return [];
  const frames = Number(settings.ram) / Number(settings.page_size);
  const ways = picture.includes('sets') ? machine.tlbWays() : [];
  return [
    ...(picture.every((it) => it === 'sets') ? [] : machine.tasks()).flatMap((it) =>
      tablesOf(machine, it, frames),
    ),
    ...table(
      ['TLB set', 'Tag', 'Frame', 'State'],
      ways.map((it) => [it.set, hex(it.tag), it.pfn, rights(it.valid, !it.writable)]),
    ),
  ];
}
