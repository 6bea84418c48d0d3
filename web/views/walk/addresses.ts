// The two ends of a translation, and the TLB, which is the short way from one to the other.

import { hex } from '../../../lib/text/index.ts';
import { indexIn } from '../../../lib/timeline/index.ts';
import { PAGE_SIZE } from '../../../wasm/index.ts';
import { GLOSSARY } from '../../narration/glossary.ts';
import { type Drawing, described, rightOf } from '../../stage/drawing.tsx';
import { textWidth } from '../../stage/text.ts';
import { PFN_HUE } from './bit-field.ts';
import type { Translation } from './capture.ts';
import { type Column, MARGIN, type Places } from './places.ts';

export const OFFSET_HUE = 'hue-1';
export const OFFSET = { shift: 0, bits: 12 };

export function drawAddress(drawing: Drawing, translation: Translation, places: Places): void {
  const { task, verb, address } = translation;
  const room = places.tlb.x - 2 * MARGIN;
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
  const { tlb, cached, address, frame } = translation;
  const page = hex(address / PAGE_SIZE);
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

export function drawPhysical(drawing: Drawing, translation: Translation, y: number): void {
  const { frame, address, outcome } = translation;
  const { width } = drawing.text('physical', 'Physical address', MARGIN, y, {
    size: 13,
    look: 'faint',
  });
  const x = MARGIN + width + 10;
  if (!frame || outcome === 'open' || outcome === 'fault') {
    drawing.text(
      'physical:unknown',
      outcome === 'fault' ? 'none: the kernel must step in' : 'not known yet',
      x,
      y,
      { size: 13, look: 'faint' },
    );
    return;
  }
  const offset = indexIn(OFFSET, address).toString(16).padStart(3, '0');
  const spoken = `The physical address is ${hex(frame.pfn)}${offset}: the frame's number, then the offset.`;
  const pfn = drawing.text('physical:pfn', hex(frame.pfn), x, y, {
    size: 22,
    look: `mono strong tinted ${PFN_HUE}`,
    ...described(spoken),
  });
  drawing.text('physical:offset', offset, x + pfn.width + 1.5, y, {
    size: 22,
    look: `mono strong tinted ${OFFSET_HUE}`,
  });
}
