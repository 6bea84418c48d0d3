// An address before it is cut: its hexadecimal digits, over their bits.

import { range } from 'd3-array';
import { hex } from '../../../lib/text/index.ts';
import { type Drawing, described } from '../../stage/drawing.tsx';
import { binary } from '../common/teaching.ts';
import { drawAddress } from './addresses.ts';
import type { Given } from './capture.ts';
import { MARGIN } from './places.ts';

const [TOP, CELL, WIDEST] = [72, 26, 28];

/** Returns where it ends. */
export function drawWholeAddress(
  drawing: Drawing,
  { task, access, address_bits: bits }: Given,
  width: number,
): number {
  if (!task || !access) return 0;
  drawAddress(drawing, { task, ...access }, width - 2 * MARGIN);
  const pitch = Math.min(WIDEST, (width - 2 * MARGIN) / bits);
  const digits = binary(access.address, bits);
  for (const low of range(0, bits, 4)) {
    const own = digits.slice(Math.max(0, bits - low - 4), bits - low);
    const box = {
      x: MARGIN + (bits - low - own.length) * pitch,
      y: TOP,
      width: own.length * pitch,
      height: CELL,
    };
    const digit = hex(Number.parseInt(own, 2)).slice(2);
    drawing.box(`nibble:${low}`, box, {
      radius: 0,
      look: 'inked thin',
      layer: 'inner',
      ...described(`Bits ${low + own.length - 1} to ${low}: ${own}, which is the digit ${digit}.`),
    });
    drawing.text(`nibble:${low}:digit`, digit, box.x + box.width / 2, TOP - 10, {
      size: 13,
      look: 'mono faint',
      anchor: 'middle',
    });
  }
  for (const [at, digit] of [...digits].entries()) {
    const [bit, x] = [bits - 1 - at, MARGIN + (at + 0.5) * pitch];
    drawing.text(`bit:${bit}`, digit, x, TOP + CELL / 2, {
      size: Math.min(17, pitch * 1.5),
      look: 'mono',
      anchor: 'middle',
    });
    if (pitch >= 15 || bit % 4 === 0)
      drawing.text(`bit:${bit}:place`, String(bit), x, TOP + CELL + 9, {
        size: 10,
        look: 'mono faint',
        anchor: 'middle',
      });
  }
  return TOP + CELL + 26;
}
