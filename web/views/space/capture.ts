// A teaching machine's address space and RAM, and the stretches of one that lie in the other.

import { geometryOf, isTeaching } from '../../../lib/scenario/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';
import { type Access, accessOf, shownTask } from '../common/teaching.ts';

const MAX_STRETCHES = 200;

/** A segment, or a run of pages in frames that follow one another. In bytes. */
export interface Stretch {
  readonly virtual: number;
  readonly physical: number;
  readonly length: number;
  readonly segment?: number;
}

export interface SpaceCapture {
  /** Nothing on a machine that runs Linux. */
  readonly sizes:
    | { readonly virtual: number; readonly physical: number; readonly page: number }
    | undefined;
  /** What one last-level table covers, where there are several levels. */
  readonly tableSpan: number | undefined;
  readonly stretches: readonly Stretch[];
  readonly access: Access | undefined;
}

export type SpaceStep = Snapshot & SpaceCapture;

export default function capture(tracepoint: Tracepoint): SpaceCapture {
  const { machine, settings } = tracepoint;
  const { address_bits, segment_bits, ram, page_size: page, table_levels } = geometryOf(settings);
  const [pid, largest] = [shownTask(tracepoint)?.pid ?? 0, 2 ** (address_bits - segment_bits)];
  const segments = machine.segments(pid).map(({ number, base, limit, growsDown }) => ({
    virtual: growsDown ? (number + 1) * largest - limit : number * largest,
    physical: growsDown ? base - limit : base,
    length: limit,
    segment: number,
  }));
  const runs = machine
    .given(pid, undefined, undefined, MAX_STRETCHES)
    .filter(({ level, valid }) => valid && level === table_levels - 1)
    .map(({ address, pfn, count }) => ({
      virtual: Number(address),
      physical: pfn * page,
      length: count * page,
    }));
  const upper = machine.mmu().levels.at(-2);
  return {
    sizes: isTeaching(settings) ? { virtual: 2 ** address_bits, physical: ram, page } : undefined,
    tableSpan: upper && 2 ** upper.shift,
    stretches: isTeaching(settings) ? [...segments, ...runs] : [],
    access: accessOf(tracepoint),
  };
}
