// Translation by segments: the top bits choose a row of registers, the offset is held against its limit, and the base is added.

import { scaleLinear } from 'd3-scale';
import { count, hex, number } from '../../../lib/text/index.ts';
import type { SegmentRecord, TraceEvent } from '../../../wasm/index.ts';
import { Drawing, described, leftOf } from '../../stage/drawing.tsx';
import { type Metrics, modestWidth } from '../../stage/metrics.ts';
import type { Scene } from '../../stage/scene.ts';
import { textWidth } from '../../stage/text.ts';
import { type Access, binary, segmentHue } from '../common/teaching.ts';
import { drawAddress, OFFSET_HUE } from './addresses.ts';
import type { Given, WalkStep } from './capture.ts';
import { MARGIN } from './places.ts';
import { drawWholeAddress } from './ruler.ts';

const [ROW, LEFT, TABLE] = [22, 26, 132];
export const COLUMNS = ['Segment', 'Base', 'Limit', 'Grows'];

export const cellsOf = ({
  number: which,
  base,
  limit,
  growsDown,
  readOnly,
}: SegmentRecord): string[] => [
  String(which),
  number(base),
  number(limit),
  `${growsDown ? 'down' : 'up'}${readOnly ? ', read-only' : ''}`,
];

export const segmentKey = (which: number): string => `segment:${which}`;

function drawRegisters(
  drawing: Drawing,
  { segments, segment_bits }: Given,
  chosen: number | undefined,
  top: number,
  width: number,
): number {
  const shown = segment_bits > 0 ? [0, 1, 2, 3] : [1, 2];
  const pitch = Math.min(130, (width - LEFT - MARGIN) / shown.length);
  const cells = (
    key: string,
    texts: readonly string[],
    y: number,
    look: string,
    size: number,
  ): void => {
    for (const [at, column] of shown.entries())
      drawing.text(
        `${key}:${column}`,
        [texts[column] ?? '', texts[column]?.replace('read-only', 'RO') ?? ''],
        LEFT + 8 + at * pitch,
        y,
        { size, look, room: pitch - 10 },
      );
  };
  cells('segment:head', COLUMNS, top + 8, 'faint', 11);
  for (const [at, segment] of segments.entries()) {
    const box = { x: LEFT, y: top + 18 + at * ROW, width: pitch * shown.length, height: ROW };
    const words = cellsOf(segment);
    drawing.box(segmentKey(segment.number), box, {
      radius: 0,
      layer: 'inner',
      look: `${segmentHue(segment.number)} ${segment.number === chosen ? 'pale' : 'thin'}`,
      ...described(COLUMNS.map((name, column) => `${name} ${words[column]}`).join(', ')),
    });
    cells(
      segmentKey(segment.number),
      words,
      box.y + ROW / 2,
      segment.number === chosen ? 'strong' : '',
      13,
    );
  }
  if (segments.length === 0)
    drawing.text('segment:none', 'no segment yet', LEFT + 8, top + 29, { look: 'faint' });
  return top + 26 + Math.max(1, segments.length) * ROW;
}

function drawFields(drawing: Drawing, given: Given, address: bigint, width: number): void {
  const { address_bits, segment_bits } = given;
  const digits = binary(address, address_bits);
  const [which, offset] = [digits.slice(0, segment_bits), digits.slice(segment_bits)];
  const size = Math.min(17, (width - 150) / textWidth(digits, 1));
  const field = (key: string, bits: string, x: number, hue: string, noun: string): number => {
    const box = { x, y: 66, width: Math.max(70, textWidth(bits, size) + 20), height: 26 };
    const says = `${noun} ${number(Number.parseInt(bits, 2))}`;
    drawing.box(key, box, {
      look: `${hue} tint`,
      lines: [{ says: bits, size, look: 'mono tinted' }],
      ...described(`${count(bits.length, 'bit')}: ${says}.`),
    });
    drawing.text(`${key}:value`, says, x + box.width / 2, 104, {
      size: 13,
      look: `strong tinted ${hue}`,
      anchor: 'middle',
    });
    return x + box.width + 16;
  };
  const next = which
    ? field('bits:segment', which, LEFT, segmentHue(Number.parseInt(which, 2)), 'segment')
    : LEFT;
  field('bits:offset', offset, next, OFFSET_HUE, 'offset');
}

/** All the offsets that there could be, with the part that the limit allows, and this one. */
function drawCheck(
  drawing: Drawing,
  segment: SegmentRecord,
  offset: number,
  largest: number,
  refused: boolean,
  { y, width }: { y: number; width: number },
): void {
  const { limit, growsDown } = segment;
  const xOf = scaleLinear([0, largest], [LEFT, width - MARGIN]);
  const [from, to] = growsDown ? [largest - limit, largest] : [0, limit];
  const bar = (start: number, end: number) => ({
    x: xOf(start),
    y: y + 26,
    width: Math.max(1, xOf(end) - xOf(start)),
    height: 22,
  });
  drawing.box('check:all', bar(0, largest), { look: 'empty', radius: 0, layer: 'outer' });
  drawing.box('check:allowed', bar(from, to), {
    look: `${segmentHue(segment.number)} pale`,
    radius: 0,
    layer: 'inner',
    ...described(`The limit allows ${count(limit, 'byte')}, of ${number(largest)} possible.`),
  });
  const edge = xOf(growsDown ? from : to);
  const along = (x: number) => (x < LEFT + 70 ? 'start' : x > width - 80 ? 'end' : 'middle');
  drawing.text('check:limit', `limit ${number(limit)}`, edge, y + 58, {
    size: 11,
    look: 'faint',
    anchor: along(edge),
  });
  const x = xOf(offset);
  drawing.path(
    'check:mark',
    { x, y: y + 18 },
    'M0,0v30',
    `rule heavy ${refused ? 'alarmed' : OFFSET_HUE}`,
    { layer: 'marker' },
  );
  const back = `${number(largest - offset)} from the top end`;
  drawing.text('check:offset', growsDown ? back : `offset ${number(offset)}`, x, y + 8, {
    size: 12,
    look: `strong tinted ${refused ? 'alarmed' : OFFSET_HUE}`,
    anchor: along(x),
  });
}

function resultOf({ physical, refused }: Access, segment: SegmentRecord | undefined): string[] {
  if (refused) return ['none: a segmentation fault', 'none: a fault'];
  if (physical === undefined || !segment) return ['not known yet'];
  const by = Number(physical) - segment.base;
  const sum = `${number(segment.base)} ${by < 0 ? '−' : '+'} ${number(Math.abs(by))} = ${number(physical)}`;
  return [`${sum} = ${hex(physical)}`, sum, number(physical)];
}

const isChecked = ({ kind }: TraceEvent): boolean => kind !== 'segment_chosen';

export function layOutSegments({ event }: WalkStep, given: Given, metrics: Metrics): Scene {
  const drawing = new Drawing();
  const width = modestWidth(metrics);
  const { task, access, segments, address_bits, segment_bits } = given;
  if (!task || !access || event.kind === 'access')
    return drawing.scene(
      width,
      drawRegisters(
        drawing,
        given,
        undefined,
        drawWholeAddress(drawing, given, width) && TABLE,
        width,
      ),
    );
  const largest = 2 ** (address_bits - segment_bits);
  const [which, offset] = [
    Math.floor(Number(access.address) / largest),
    Number(access.address) % largest,
  ];
  const segment = segments.find((it) => it.number === which);
  drawAddress(drawing, { task, ...access }, width - 2 * MARGIN);
  drawFields(drawing, given, access.address, width);
  const y = drawRegisters(drawing, given, which, TABLE, width);
  const [field, row] = [drawing.find('bits:segment'), drawing.find(segmentKey(which))];
  if (field && row) {
    const [start, end] = [leftOf(field), leftOf(row)];
    drawing.arrow(
      'segment:choice',
      [start, { x: MARGIN, y: start.y }, { x: MARGIN, y: end.y }, end],
      { look: `${segmentHue(which)} dashed` },
    );
  }
  if (segment && isChecked(event))
    drawCheck(drawing, segment, offset, largest, access.refused, { y, width });
  const label = drawing.text('physical', 'Physical address', MARGIN, y + 84, {
    size: 13,
    look: 'faint',
  });
  const known = access.physical !== undefined;
  drawing.text('physical:sum', resultOf(access, segment), label.width + 18, y + 84, {
    size: known ? 16 : 13,
    look: known ? 'strong' : access.refused ? 'strong tinted alarmed' : 'faint',
    room: width - label.width - 20,
  });
  return drawing.scene(width, y + 100);
}
