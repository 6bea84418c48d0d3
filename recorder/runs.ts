// A recording's file gives a long run of like pages or equal values once, and loses nothing by it.
import { isDeepStrictEqual } from 'node:util';
import type { CommandResult } from '../lib/scenario/index.ts';
import { hex } from '../lib/text/index.ts';
import { PAGE } from './arch.ts';
import type { RecordedPage, RecordedProcess, Recording } from './recording.ts';

const SHORTEST_RUN = 32;

type Placed = [address: string, page: RecordedPage];
type PackedPages = Record<string, RecordedPage & { run?: number }>;
type PackedValue = number | [value: number, times: number];

export interface Packed extends Omit<Recording, 'results' | 'processes'> {
  results: (Omit<CommandResult, 'values'> & { values?: PackedValue[] })[];
  processes: Record<string, Omit<RecordedProcess, 'pages'> & { pages: PackedPages }>;
}

/** In a run of pages, the address and the frame's number both count up. */
function pageAfter([address, page]: Placed, distance: number): Placed {
  return [
    hex(BigInt(address) + BigInt(distance * PAGE)),
    { ...page, ...(page.frame !== undefined && { frame: page.frame + distance }) },
  ];
}

/** Each long run's first item and length. Every other item is a run of one. */
function runsOf<T>(items: readonly T[], after: (first: T, distance: number) => T): [T, number][] {
  const runs: [T, number][] = [];
  for (const item of items) {
    const last = runs.at(-1);
    if (last && isDeepStrictEqual(item, after(...last))) last[1]++;
    else runs.push([item, 1]);
  }
  return runs.flatMap(([first, length]): [T, number][] =>
    length < SHORTEST_RUN
      ? Array.from({ length }, (_, index) => [after(first, index), 1])
      : [[first, length]],
  );
}

const packValues = (values: number[]): PackedValue[] =>
  runsOf(values, (it) => it).map(([value, times]) => (times > 1 ? [value, times] : value));

const unpackValues = (values: PackedValue[]): number[] =>
  values.flatMap((it) => (Array.isArray(it) ? Array<number>(it[1]).fill(it[0]) : it));

const packPages = (pages: RecordedProcess['pages']): PackedPages =>
  Object.fromEntries(
    runsOf(Object.entries(pages), pageAfter).map(([[address, page], run]) => [
      address,
      run > 1 ? { run, ...page } : page,
    ]),
  );

const unpackPages = (pages: PackedPages): RecordedProcess['pages'] =>
  Object.fromEntries(
    Object.entries(pages).flatMap(([address, { run = 1, ...page }]) =>
      Array.from({ length: run }, (_, index) => pageAfter([address, page], index)),
    ),
  );

function withPages(
  processes: Packed['processes'],
  change: (pages: PackedPages) => PackedPages,
): Packed['processes'] {
  return Object.fromEntries(
    Object.entries(processes).map(([name, it]) => [name, { ...it, pages: change(it.pages) }]),
  );
}

export function pack(recording: Recording): Packed {
  const results = recording.results.map(({ values, ...it }) => ({
    ...it,
    ...(values && { values: packValues(values) }),
  }));
  return { ...recording, results, processes: withPages(recording.processes, packPages) };
}

export function unpack(packed: Packed): Recording {
  const results = packed.results.map(({ values, ...it }) => ({
    ...it,
    ...(values && { values: unpackValues(values) }),
  }));
  return { ...packed, results, processes: withPages(packed.processes, unpackPages) };
}
