// The bits of a PTE, from the comments in core/mmu/arch/.
import { ENTRY_BITS } from '../../../wasm/index.ts';
import type { Given, WalkCapture } from './capture.ts';

export interface Bit {
  readonly position: number;
  /** As the processor's manual has it, and in words. */
  readonly symbol: string;
  readonly name: string;
  readonly meaning: string;
}

export interface Word {
  readonly title: string;
  readonly field: 'pte' | 'hardwarePte';
  readonly bits: readonly Bit[];
}

type Generated = Record<Word['field'], readonly (readonly [number, string, string])[]>;

/** What tells a huge page from a table, on x86-64 and on arm64. */
const SIZE_BIT = {
  position: 7,
  symbol: 'PS',
  name: 'huge',
  meaning: 'Page size: the entry maps 2 MiB itself.',
};
const TABLE_BIT = {
  position: 1,
  symbol: 'T',
  name: 'table',
  meaning: 'While it is clear, the entry maps 2 MiB itself.',
};

function teachingWord({ validBit, readOnlyBit }: Given): Word {
  const bit = (mask: bigint, symbol: string, name: string, meaning: string): Bit[] =>
    mask ? [{ position: mask.toString(2).length - 1, symbol, name, meaning }] : [];
  const bits = [
    ...bit(validBit, 'V', 'valid', 'The page is in the frame that this entry names.'),
    ...bit(readOnlyBit, 'RO', 'read-only', 'A write to the page faults.'),
  ];
  return { title: 'The PTE', field: 'pte', bits };
}

/** One word, or two where the MMU reads a table of its own. */
export function wordsOf({ arch, given, translation }: WalkCapture): Word[] {
  if (given) return [teachingWord(given)];
  const generated = (ENTRY_BITS as Record<string, Generated>)[arch];
  const word = (title: string, field: Word['field']): Word => ({
    title,
    field,
    bits: (generated?.[field] ?? []).map(([position, names, meaning]) => {
      const [symbol = '', name = symbol] = names.split(', ');
      return { position, symbol, name, meaning };
    }),
  });
  if (translation?.head) {
    const { bits, ...pmd } = word('The PMD entry', 'pte');
    return [{ ...pmd, bits: [...bits, arch === 'arm64' ? TABLE_BIT : SIZE_BIT] }];
  }
  return generated?.hardwarePte.length
    ? [word("The MMU's entry", 'hardwarePte'), word("Linux's own PTE", 'pte')]
    : [word('The PTE', 'pte')];
}

export const bitAt = (word: bigint, position: number): number =>
  Number((word >> BigInt(position)) & 1n);
