// The TLB by sets and ways, and the page that it is being asked for.

import { commandAddress } from '../../../lib/timeline/index.ts';
import { isAccess, type TlbWayRecord } from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';

export interface Lookup {
  readonly page: bigint;
  readonly set: number;
  readonly result: 'open' | 'hit' | 'miss';
}

export interface SetsCapture {
  readonly sets: number;
  readonly ways: number;
  /** Of a page's number. */
  readonly bits: number;
  readonly filled: readonly TlbWayRecord[];
  readonly lookup: Lookup | undefined;
}

export type SetsStep = Snapshot & SetsCapture;

const BEFORE_LOOKUP = ['switch_mm', 'access', 'address_cut'];

export default function capture({ machine, settings, event }: Tracepoint): SetsCapture {
  const { levels, tlbHit } = machine.mmu();
  const command = machine.command();
  const address =
    isAccess(command) && !BEFORE_LOOKUP.includes(event.kind) ? commandAddress(command) : undefined;
  // A huge page goes by its own number, which is its PMD entry's.
  const isHuge =
    settings.thp !== 'never' &&
    address !== undefined &&
    machine.entries(command?.pid ?? 0, address, address + 1n)[0]?.huge;
  const [top, shift] = [levels[0], levels.at(isHuge ? -2 : -1)?.shift ?? 0];
  return {
    sets: Number(settings.tlb_sets),
    ways: Number(settings.tlb_ways),
    bits: (top?.shift ?? 0) + (top?.bits ?? 0) - shift,
    filled: machine.tlbWays(),
    lookup:
      address === undefined
        ? undefined
        : {
            page: address >> BigInt(shift),
            set: machine.tlbSetOf(command?.pid ?? 0, address),
            result: event.kind === 'tlb_lookup' ? 'open' : tlbHit ? 'hit' : 'miss',
          },
  };
}
