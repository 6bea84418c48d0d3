// The name and meaning of each bit of an entry, from the comments in core/mmu/arch/.
import { ENTRY_BITS } from '../../../wasm/index.ts';

export type Bit = readonly [position: number, name: string, meaning: string];

export interface BitRow {
  readonly title: string;
  readonly word: 'pte' | 'hardwarePte';
  readonly bits: readonly Bit[];
}

function rowsOf({ pte, hardwarePte }: Record<BitRow['word'], readonly Bit[]>): BitRow[] {
  if (hardwarePte.length > 0) {
    return [
      { title: 'Linux', word: 'pte', bits: pte },
      { title: 'MMU', word: 'hardwarePte', bits: hardwarePte },
    ];
  }
  return pte.length > 0 ? [{ title: 'Entry', word: 'pte', bits: pte }] : [];
}

export const BIT_ROWS: Record<string, readonly BitRow[]> = Object.fromEntries(
  Object.entries(ENTRY_BITS).map(([arch, words]) => [arch, rowsOf(words)]),
);
