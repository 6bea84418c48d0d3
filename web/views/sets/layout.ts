// The TLB as a grid: the low bits of the page's number choose a row, and the rest, the tag, is looked for along it.

import { range } from 'd3-array';
import { count, hex, number } from '../../../lib/text/index.ts';
import type { TlbWayRecord } from '../../../wasm/index.ts';
import { Drawing, described, rightOf } from '../../stage/drawing.tsx';
import { type Metrics, modestWidth } from '../../stage/metrics.ts';
import type { Box, Scene } from '../../stage/scene.ts';
import { textWidth } from '../../stage/text.ts';
import { binary } from '../common/teaching.ts';
import type { Lookup, SetsStep } from './capture.ts';

const [MARGIN, LABEL, ROW, NARROWEST, WIDEST] = [8, 44, 22, 70, 240];
const [MOST_SETS, MOST_WAYS] = [8, 16];
const [TAG_HUE, SET_HUE] = ['hue-5', 'hue-2'];

export const wayKey = ({ set, way }: Pick<TlbWayRecord, 'set' | 'way'>): string =>
  `way:${set}:${way}`;

/** All of a small TLB. Of a large one, the chosen set and those in use. */
function setsShown({ sets, filled, lookup }: SetsStep): number[] {
  const wanted = [
    ...(lookup ? [lookup.set] : []),
    ...filled.map(({ set }) => set),
    ...range(Math.min(sets, MOST_SETS)),
  ];
  return [...new Set(wanted)].slice(0, MOST_SETS).sort((a, b) => a - b);
}

/** Returns the box of the set's bits, if there are any. */
function drawPageNumber(
  drawing: Drawing,
  { sets, bits }: SetsStep,
  { page, set }: Lookup,
  width: number,
): Box | undefined {
  // Where TLB entries have ASIDs, those take part in choosing the set too.
  const low = Number(page % BigInt(sets)) === set ? Math.log2(sets) : 0;
  const digits = binary(page, bits);
  const size = Math.min(15, (width - 250) / textWidth(digits, 1));
  const field = (key: string, own: string, right: number, hue: string, says: string): Box => {
    const wide = Math.max(
      textWidth(says, 12, 'bold') + 4,
      size < 9 ? 0 : textWidth(own, size) + 14,
    );
    const box = { x: right - wide, y: 12, width: wide, height: 22 };
    drawing.box(key, box, {
      look: `${hue} tint`,
      lines: [size >= 9 && { says: own, size, look: 'mono tinted' }],
      ...described(`${count(own.length, 'bit')} of the page's number: ${says}.`),
    });
    drawing.text(`${key}:value`, says, box.x + wide / 2, 44, {
      size: 12,
      look: `strong tinted ${hue}`,
      anchor: 'middle',
    });
    return box;
  };
  const right = width - MARGIN - 20;
  const index =
    low > 0 ? field('sets:index', digits.slice(-low), right, SET_HUE, `set ${set}`) : undefined;
  const tag = field(
    'sets:tag',
    digits.slice(0, bits - low),
    index ? index.x - 6 : right,
    TAG_HUE,
    `tag ${hex(page / BigInt(sets))}`,
  );
  drawing.text('sets:page', [`page ${hex(page)} is`, 'page', ''], tag.x - 8, 23, {
    look: 'faint',
    anchor: 'end',
    room: tag.x - 60,
  });
  return index;
}

function drawWay(
  drawing: Drawing,
  place: Pick<TlbWayRecord, 'set' | 'way'>,
  entry: TlbWayRecord | undefined,
  lookup: Lookup | undefined,
  box: Box,
): void {
  const chosen = lookup?.set === place.set;
  const matches = chosen && entry?.valid && entry.page === lookup.page && lookup.result !== 'open';
  const look = matches
    ? `spared ${lookup.result === 'hit' ? 'solid' : 'pale'}`
    : !entry?.valid
      ? 'empty'
      : chosen
        ? `${SET_HUE} pale`
        : 'inked thin';
  const half = { size: 11, y: ROW / 2 - 1 };
  const frame = !entry?.valid
    ? box.width < 100
      ? '✗'
      : 'not valid'
    : `${box.width < 110 ? '' : 'frame '}${entry.pfn}${entry.writable ? '' : ' r'}`;
  drawing.box(wayKey(place), box, {
    look,
    radius: 3,
    lines: entry
      ? [
          {
            ...half,
            says: hex(entry.tag),
            look: entry.valid ? 'mono strong' : 'mono faint',
            anchor: 'start',
          },
          { ...half, says: frame, look: entry.valid ? '' : 'faint', anchor: 'end' },
        ]
      : [],
    ...(entry &&
      described(
        `Set ${place.set}, tag ${hex(entry.tag)}: ${entry.valid ? `page ${hex(entry.page)} is in frame ${entry.pfn}${entry.writable ? '' : ', read-only'}` : 'not valid'}.`,
      )),
  });
}

export function layOutSets(step: SetsStep, metrics: Metrics): Scene {
  const { sets, ways, filled, lookup } = step;
  const drawing = new Drawing();
  const width = Math.max(modestWidth(metrics), Math.min(metrics.width, 550));
  drawing.text(
    'sets',
    ways > 0 ? 'TLB' : 'This machine has no TLB.',
    MARGIN,
    ways > 0 && !lookup ? 42 : 23,
    {
      size: 14,
      look: ways > 0 ? 'strong' : 'faint',
    },
  );
  if (ways === 0) return drawing.scene(width, 36);
  const index = lookup && drawPageNumber(drawing, step, lookup, width);
  const room = width - 2 * MARGIN - LABEL - 14;
  const across = Math.min(ways, 2 ** Math.floor(Math.log2(room / NARROWEST)));
  const pitch = Math.min(WIDEST, room / across);
  const drawn = Math.min(ways, MOST_WAYS);
  for (const way of range(across)) {
    const [x, style] = [MARGIN + LABEL + way * pitch, { size: 10, look: 'faint' }];
    drawing.text(`sets:head:${way}:tag`, 'tag', x + 5, 62, style);
    drawing.text(`sets:head:${way}:frame`, 'frame', x + pitch - 9, 62, { ...style, anchor: 'end' });
  }
  let y = 70;
  const shown = setsShown(step);
  for (const set of shown) {
    const chosen = set === lookup?.set;
    drawing.text(`set:${set}`, [`set ${set}`, String(set)], MARGIN, y + ROW / 2 - 1, {
      size: 12,
      look: chosen ? `strong tinted ${SET_HUE}` : 'faint',
      room: LABEL - 2,
    });
    for (const way of range(drawn)) {
      const box = {
        x: MARGIN + LABEL + (way % across) * pitch,
        y: y + Math.floor(way / across) * ROW,
        width: pitch - 4,
        height: ROW - 2,
      };
      drawWay(
        drawing,
        { set, way },
        filled.find((it) => it.set === set && it.way === way),
        lookup,
        box,
      );
    }
    if (chosen && index) {
      const [start, x, middle] = [rightOf(index), width - MARGIN, y + ROW / 2 - 1];
      drawing.arrow(
        'sets:choice',
        [
          start,
          { x, y: start.y },
          { x, y: middle },
          { x: MARGIN + LABEL + across * pitch - 3, y: middle },
        ],
        { look: `${SET_HUE} dashed` },
      );
    }
    y += Math.ceil(drawn / across) * ROW + 3;
  }
  const shape = `${count(sets, 'set')} of ${count(ways, 'way')}`;
  const part =
    shown.length < sets || drawn < ways
      ? `, of which ${number(shown.length)} × ${drawn} are drawn`
      : '';
  drawing.text(
    'sets:note',
    [`${shape}${part}. A dashed entry is not valid.`, shape + part],
    MARGIN,
    y + 7,
    { size: 11, look: 'faint', room: width - 2 * MARGIN },
  );
  return drawing.scene(width, y + 20);
}
