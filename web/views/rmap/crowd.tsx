// Places by the hundred, each a dot. A thousand nodes would be slow, so dots of one kind are one path.

import { greatest } from 'd3-array';
import type { JSX } from 'react';
import { count, listOf, number } from '../../../lib/text/index.ts';
import {
  type BoxStyle,
  bottomOf,
  type Drawing,
  described,
  middleOf,
} from '../../stage/drawing.tsx';
import { type Box, type Node, type Point, type ShapeProps, shape } from '../../stage/scene.ts';
import { textWidth } from '../../stage/text.ts';
import type { Crowd, ShownRmap } from './capture.ts';
import { unitOf } from './words.ts';

interface Field extends Box {
  readonly pitch: number;
  readonly columns: number;
}

/** The largest dots of which that many fit. */
export function fieldFor(dots: number, box: Box, largest = 22): Field {
  let pitch = Math.min(largest, Math.sqrt((box.width * box.height) / Math.max(1, dots)));
  while (Math.ceil(dots / Math.floor(box.width / pitch)) * pitch > box.height) pitch *= 0.98;
  return { ...box, pitch, columns: Math.floor(box.width / pitch) };
}

export const dotAt = ({ x, y, pitch, columns }: Field, dot: number): Point => ({
  x: x + ((dot % columns) + 0.5) * pitch,
  y: y + (Math.floor(dot / columns) + 0.5) * pitch,
});

/** A line of no length with round ends is a dot. */
function Dots({
  node: { field, dots, look },
}: ShapeProps<{ field: Field; dots: readonly number[]; look: string }>): JSX.Element {
  const d = dots
    .map((dot) => dotAt({ ...field, x: 0, y: 0 }, dot))
    .map(({ x, y }) => `M${x.toFixed(1)},${y.toFixed(1)}h0`);
  return <path className={`dots ${look}`} d={d.join('')} strokeWidth={field.pitch * 0.7} />;
}

const dotsNode = shape('crowd', 'inner', Dots);

export function drawDots(
  drawing: Drawing,
  key: string,
  field: Field,
  dots: readonly number[],
  look: string,
): void {
  drawing.add(dotsNode({ key, field, dots, look, x: field.x, y: field.y, width: 0, height: 0 }));
}

export function drawMarker(
  drawing: Drawing,
  key: string,
  field: Field,
  dot: number,
  style: BoxStyle,
): Node {
  const [{ x, y }, side] = [dotAt(field, dot), Math.max(10, field.pitch * 0.9)];
  return drawing.box(
    key,
    { x: x - side / 2, y: y - side / 2, width: side, height: side },
    { radius: side / 2, ...style },
  );
}

export const WALKER = 'rmap:walker';
const FEW_HITS = 3;

function captionOf(rmap: ShownRmap, { size, turns, hits }: Crowd): string[] {
  const each = Math.ceil(size / turns.length);
  const dots = `Each dot is ${each > 1 ? count(each, ...unitOf(rmap)) : `one ${unitOf(rmap)[0]}`}.`;
  const named = hits.length > 0 && hits.length === rmap.frame.mapcount && hits.length <= FEW_HITS;
  const mappers = named
    ? `Only ${listOf(
        hits.map(({ process }) => process),
        'and',
      )} ${hits.length > 1 ? 'map' : 'maps'} the frame.`
    : `${number(rmap.frame.mapcount)} map the frame.`;
  const key = 'Red: searched in vain. Yellow: the walk.';
  return [`${dots} ${mappers} ${key}`, `${dots} ${key}`, `${dots} Red: searched in vain.`, dots];
}

function drawHit(
  drawing: Drawing,
  field: Field,
  { dot, process }: Crowd['hits'][number],
  found: boolean,
): void {
  const look = found ? 'spared' : 'inked';
  const node = drawMarker(drawing, `crowd:hit:${dot}`, field, dot, {
    look: `${look} solid`,
    ...described(`${process} maps the frame.`),
  });
  // Large dots have no room for a name between them.
  if (field.pitch > 16) return;
  const says = found ? `${process}: found` : process;
  const width = textWidth(says, 11, 'bold') + 10;
  const x = node.x > field.x + field.width / 2 ? node.x - width - 4 : node.x + node.width + 4;
  drawing.box(
    `crowd:hit:${dot}:name`,
    { x, y: middleOf(node).y - 8, width, height: 16 },
    { look: `${look} thin`, lines: [{ says, size: 11, look: 'strong tinted' }] },
  );
}

export function drawCrowd(
  drawing: Drawing,
  rmap: ShownRmap,
  crowd: Crowd,
  holder: Node,
  box: Box,
): void {
  const { turns, hits } = crowd;
  const visits = rmap.walk?.visits ?? 0;
  const field = fieldFor(
    turns.length,
    { x: box.x + 6, y: box.y + 6, width: box.width - 12, height: box.height - 30 },
    30,
  );
  const all = [...turns.keys()];
  const tried = (dot: number): boolean => (turns[dot] ?? 0) > 0 && (turns[dot] ?? 0) <= visits;
  const mapping = new Set(hits.map(({ dot }) => dot));
  drawDots(
    drawing,
    'crowd:rest',
    field,
    all.filter((dot) => !tried(dot)),
    'untried',
  );
  drawDots(
    drawing,
    'crowd:missed',
    field,
    all.filter((dot) => tried(dot) && !mapping.has(dot)),
    'missed',
  );
  drawDots(
    drawing,
    'crowd:found',
    field,
    all.filter((dot) => tried(dot) && mapping.has(dot)),
    'found',
  );
  if (hits.length <= FEW_HITS) for (const hit of hits) drawHit(drawing, field, hit, tried(hit.dot));

  const listed = all.filter((dot) => turns[dot]);
  const bottom = dotAt(field, turns.length - 1).y + field.pitch / 2 + 6;
  if (listed.length > FEW_HITS || listed.length === turns.length) {
    drawing.box(
      'crowd',
      { ...box, height: bottom - box.y },
      { look: 'inked', layer: 'outer', radius: 8, spoken: captionOf(rmap, crowd)[0] },
    );
    if (rmap.shape !== 'none')
      drawing.arrow('rmap:into', [bottomOf(holder), { x: bottomOf(holder).x, y: box.y }], {
        look: 'inked',
      });
  } else {
    for (const dot of listed) {
      const { x, y } = dotAt(field, dot);
      drawing.arrow(`rmap:into:${dot}`, [bottomOf(holder), { x, y: y - 7 }], {
        curve: 'down',
        look: 'inked',
      });
    }
  }
  const present = greatest(all.filter(tried), (dot) => turns[dot]);
  if (present !== undefined && !rmap.walk?.done)
    drawMarker(drawing, WALKER, field, present, {
      look: 'token',
      layer: 'marker',
      tip: 'The walk is here.',
    });
  drawing.text('crowd:caption', captionOf(rmap, crowd), box.x, bottom + 11, {
    size: 11,
    look: 'faint',
    room: box.width,
  });
}
