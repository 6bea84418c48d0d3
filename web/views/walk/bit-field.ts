// A PTE drawn as its bits, from the highest on the left.

import { sum } from 'd3-array';
import { hex } from '../../../lib/text/index.ts';
import type { Mmu } from '../../../wasm/index.ts';
import { type Drawing, described, middleOf } from '../../stage/drawing.tsx';
import type { Box } from '../../stage/scene.ts';
import { textWidth } from '../../stage/text.ts';
import { type Bit, bitAt, type Word } from './bits.ts';
import type { Translation } from './capture.ts';

export const BIT_FIELD_HEIGHT = 86;
const CELL = 36;
const NAME_SIZE = 10;
const UNUSED = 6;
/** Bits that translation seldom turns on. The first two are drawn while they are set. */
const [RARE, ASIDE] = [
  ['special', 'no access'],
  ['shared', 'has ASID'],
];

interface Field {
  readonly high: number;
  readonly low: number;
  /** Without this, it is the frame's number. */
  readonly bit?: Bit;
}

function fieldsOf({ bits }: Word, value: bigint, { frameBits }: Mmu): Field[] {
  const drawn = bits.filter(({ name, position }) =>
    RARE.includes(name) ? bitAt(value, position) : !ASIDE.includes(name),
  );
  const binary = frameBits.toString(2);
  const frame = { high: binary.length - 1, low: binary.length - 1 - binary.lastIndexOf('1') };
  return [frame, ...drawn.map((bit) => ({ high: bit.position, low: bit.position, bit }))].sort(
    (a, b) => b.high - a.high,
  );
}

function drawBit(
  drawing: Drawing,
  key: string,
  bit: Bit,
  value: number | undefined,
  box: Box,
): void {
  const { symbol, name, position, meaning } = bit;
  drawing.box(key, box, {
    radius: 0,
    look: value ? 'inked thin pale' : 'inked thin',
    lines: [
      { says: symbol, size: 10 },
      { says: String(value ?? ''), size: 14, look: 'mono strong' },
    ],
    ...described(
      `Bit ${position}, ${name}${value === undefined ? '' : `, is ${value}`}. ${meaning}`,
    ),
  });
  const style = { size: NAME_SIZE, look: 'faint', anchor: 'middle', room: box.width } as const;
  drawing.text(`${key}:name`, [name, ''], middleOf(box).x, box.y + CELL + 9, style);
  drawing.text(`${key}:place`, String(position), middleOf(box).x, box.y - 7, {
    ...style,
    look: 'mono faint',
  });
}

function drawFrameNumber(
  drawing: Drawing,
  key: string,
  { high, low }: Field,
  says: string[],
  box: Box,
): void {
  drawing.box(key, box, {
    radius: 0,
    look: `${PFN_HUE} thin pale`,
    lines: [
      { says: ['page frame number (PFN)', 'frame number', 'PFN'], size: 10 },
      { says, size: 14, look: 'mono strong' },
    ],
    ...described(`Bits ${high} to ${low}: the number of the frame that holds the page.`),
  });
  const style = { size: NAME_SIZE, look: 'mono faint' };
  drawing.text(`${key}:high`, String(high), box.x + 3, box.y - 7, style);
  drawing.text(`${key}:low`, String(low), box.x + box.width - 3, box.y - 7, {
    ...style,
    anchor: 'end',
  });
}

export const PFN_HUE = 'hue-0';

export function drawBitField(
  drawing: Drawing,
  word: Word,
  mmu: Mmu,
  pte: Translation['pte'],
  { x, y, width }: Omit<Box, 'height'>,
): void {
  const key = `word:${word.field}`;
  const value = pte?.[word.field] ?? 0n;
  // The bits of a PTE that is not present mean what the kernel likes.
  const known = pte !== undefined && (pte.present || value === 0n);
  const title = drawing.text(key, word.title, x, y + 8, { size: 13, look: 'faint' });
  const digits = `0x${value.toString(16).padStart(2 * mmu.entryBytes, '0')}`;
  const says = !pte
    ? 'not read'
    : pte.swapped && value
      ? [`${digits}: in swap slot ${pte.swapSlot}`, `in swap slot ${pte.swapSlot}`]
      : pte.present && value === 0n
        ? [`${digits}: Linux keeps it empty for now`, `${digits}: kept empty`]
        : digits;
  const room = width - title.width - 10;
  drawing.text(`${key}:value`, says, x + title.width + 10, y + 8, {
    size: 13,
    look: pte ? 'mono strong' : 'faint',
    room,
  });

  const fields = fieldsOf(word, known ? value : 0n, mmu);
  const skips = fields.map(({ low }, at) => low > (fields[at + 1]?.high ?? -1) + 1);
  const needs = fields.map(({ bit }) => (bit ? textWidth(bit.name, NAME_SIZE, 'text') + 4 : 0));
  const free = width - skips.filter(Boolean).length * UNUSED;
  const stretch = Math.min(word.bits.length > 2 ? 1.35 : 2, (free - 62) / sum(needs));
  let left = x;
  for (const [at, field] of fields.entries()) {
    const { bit } = field;
    const box = {
      x: left,
      y: y + 31,
      width: bit ? (needs[at] ?? 0) * stretch : free - sum(needs) * stretch,
      height: CELL,
    };
    const pfn =
      known && value && pte
        ? [pte.pfn > 9 ? `${hex(pte.pfn)} = ${pte.pfn}` : hex(pte.pfn), hex(pte.pfn)]
        : [known ? '0' : ''];
    if (bit)
      drawBit(
        drawing,
        `${key}:${bit.position}`,
        bit,
        known ? bitAt(value, bit.position) : undefined,
        box,
      );
    else drawFrameNumber(drawing, `${key}:pfn`, field, pfn, box);
    left += box.width;
    if (!skips[at]) continue;
    drawing.box(
      `${key}:after:${field.low}`,
      { ...box, x: left, width: UNUSED },
      { radius: 0, look: 'panel', layer: 'backdrop' },
    );
    left += UNUSED;
  }
}
