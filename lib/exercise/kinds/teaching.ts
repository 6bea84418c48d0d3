// What the kinds that use a teaching machine share.

import { count } from '../../text/index.ts';

export interface Shape {
  readonly addressBits: number;
  readonly offsetBits: number;
  readonly entrySize?: number;
  readonly levels?: number;
  readonly sets?: number;
  readonly ways?: number;
  readonly frames?: number;
}

/** The lines that make the machine, and its one process. */
export function machineOf({
  addressBits,
  offsetBits,
  entrySize = 4,
  levels = 1,
  sets = 1,
  ways = 0,
  frames = 64,
}: Shape): string[] {
  return [
    'set arch teaching',
    `set address_bits ${addressBits}`,
    `set page_size ${2 ** offsetBits}`,
    `set entry_size ${entrySize}`,
    `set table_levels ${levels}`,
    `set ram ${frames * 2 ** offsetBits}`,
    `set tlb_sets ${sets}`,
    `set tlb_ways ${ways}`,
    'spawn app',
  ];
}

export const describeShape = ({ addressBits, offsetBits }: Shape): string =>
  `A machine has virtual addresses of ${addressBits} bits, and pages of ${count(2 ** offsetBits, 'byte')}.`;
