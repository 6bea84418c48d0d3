// The two ends of a translation, and the TLB, which is the short way from one to the other.

import { hex } from '../../../lib/text/index.ts';
import { indexIn } from '../../../lib/timeline/index.ts';
import { type LevelRecord, PAGE_SIZE } from '../../../wasm/index.ts';
import { GLOSSARY } from '../../narration/glossary.ts';
import { type Drawing, described, rightOf } from '../../stage/drawing.tsx';
import { textWidth } from '../../stage/text.ts';
import { binary } from '../common/teaching.ts';
import { PFN_HUE } from './bit-field.ts';
import type { Translation } from './capture.ts';
import { type Column, MARGIN, type Places } from './places.ts';

export const OFFSET_HUE = 'hue-1';
export const offsetOf = ({ levels }: Translation): LevelRecord => ({
  shift: 0,
  bits: levels.at(-1)?.shift ?? 0,
});

export function drawAddress(
  drawing: Drawing,
  { task, verb, address }: Pick<Translation, 'task' | 'verb' | 'address'>,
  room: number,
): void {
  const deed = `${task.name} ${verb === 'touch' || verb === 'fetch' ? `${verb}es` : `${verb}s`}`;
  drawing.text('address:who', [`${deed} the virtual address`, `${deed} address`], MARGIN, 13, {
    size: 13,
    look: 'faint',
    room,
  });
  drawing.text('address', hex(address), MARGIN, 35, {
    size: Math.min(22, room / textWidth(hex(address), 1)),
    look: 'mono strong',
  });
}

export function drawTlb(drawing: Drawing, translation: Translation, places: Places): void {
  const { tlb, cached, address, frame, head } = translation;
  const page = hex(address >> BigInt(head ? 12 : offsetOf(translation).bits));
  const title = {
    unasked: 'TLB',
    hit: 'TLB hit: no walk',
    miss: cached === undefined ? 'TLB miss' : 'TLB miss, now filled',
  }[tlb];
  const holds =
    cached === undefined
      ? [
          tlb === 'miss' ? `no entry for page ${page}` : `page ${page}?`,
          tlb === 'miss' ? 'no entry for this page' : '',
        ]
      : head
        ? [`these 2 MiB start at frame ${cached}`, `2 MiB from frame ${cached}`]
        : [`page ${page} is frame ${cached}`, `this page is frame ${cached}`];
  const box = drawing.box('tlb', places.tlb, {
    radius: 10,
    look: {
      unasked: 'empty',
      hit: 'spared solid',
      miss: cached === undefined ? 'alarmed' : 'spared',
    }[tlb],
    lines: [
      { says: title, size: 13, look: tlb === 'miss' ? 'strong tinted' : 'strong' },
      { says: holds, size: places.narrow ? 10 : 11 },
    ],
    ...described(`${title}: ${holds[0]}. ${GLOSSARY.TLB}`),
  });
  if (tlb !== 'hit' || !frame) return;
  const { table } = places.columns.at(-1) as Column;
  const [x, y] = [table.x + table.width + (places.narrow ? 20 : 14), table.y + 9];
  const start = places.narrow
    ? [{ x, y: box.y + box.height }]
    : [rightOf(box), { x, y: rightOf(box).y }];
  drawing.arrow('tlb:skip', [...start, { x, y }, { x: table.x + table.width, y }], {
    look: 'spared bold',
  });
}

/** With the `frames` of a teaching machine it is spelt in bits, since its offset may end inside a hexadecimal digit. */
export function drawPhysical(
  drawing: Drawing,
  translation: Translation,
  y: number,
  room: number,
  frames?: number,
): void {
  const { frame, head, address, outcome } = translation;
  const { width } = drawing.text('physical', 'Physical address', MARGIN, y, {
    size: 13,
    look: 'faint',
  });
  const x = MARGIN + width + 10;
  if (!frame || outcome === 'open' || outcome === 'fault') {
    drawing.text(
      'physical:unknown',
      outcome === 'fault'
        ? frames
          ? 'none: a page fault'
          : 'none: the kernel must step in'
        : 'not known yet',
      x,
      y,
      { size: 13, look: 'faint' },
    );
    return;
  }
  const field = offsetOf(translation);
  const offset = indexIn(field, address);
  const base = head ? BigInt(head) * PAGE_SIZE : BigInt(frame.pfn) << BigInt(field.bits);
  const whole = hex(base + BigInt(offset));
  const [high, low, sum] = frames
    ? [binary(frame.pfn, Math.ceil(Math.log2(frames))), binary(offset, field.bits), ` = ${whole}`]
    : head
      ? [hex(base), `+${hex(offset)}`, ` = ${whole}`]
      : [hex(frame.pfn), offset.toString(16).padStart(3, '0'), ''];
  const size = Math.min(22, (room - x) / textWidth(`${high}${low}${sum} `, 1));
  const pfn = drawing.text('physical:pfn', high, x, y, {
    size,
    look: `mono strong tinted ${PFN_HUE}`,
    ...described(`The physical address is ${whole}: the frame's number, then the offset.`),
  });
  const rest = drawing.text('physical:offset', low, x + pfn.width + 1.5, y, {
    size,
    look: `mono strong tinted ${OFFSET_HUE}`,
  });
  if (sum)
    drawing.text('physical:sum', sum.trim(), rest.x + rest.width + size / 2, y, {
      size,
      look: 'mono strong',
    });
}
