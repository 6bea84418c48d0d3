// The address space as one line and RAM as another, each to its own scale, with a band from each stretch to where it lies.

import { range } from 'd3-array';
import { type ScaleLinear, scaleLinear } from 'd3-scale';
import { bytes, count, hex, number } from '../../../lib/text/index.ts';
import { Drawing, described } from '../../stage/drawing.tsx';
import { type Metrics, modestWidth } from '../../stage/metrics.ts';
import { type Box, overlap, type Scene } from '../../stage/scene.ts';
import { textWidth } from '../../stage/text.ts';
import { segmentHue } from '../common/teaching.ts';
import type { SpaceStep, Stretch } from './capture.ts';

const [MARGIN, BAR, VIRTUAL, PHYSICAL, MOST_TICKS] = [8, 24, 50, 108, 64];

type Scale = ScaleLinear<number, number>;

const sizeOf = (size: number): string => (size < 1024 ? count(size, 'byte') : bytes(size));

/** A run that crosses from one table into the next is still one stretch. */
function joinRuns(stretches: readonly Stretch[]): Stretch[] {
  const joined: Stretch[] = [];
  for (const next of stretches) {
    const last = joined.at(-1);
    const follows =
      last &&
      next.segment === undefined &&
      last.virtual + last.length === next.virtual &&
      last.physical + last.length === next.physical;
    if (follows) joined[joined.length - 1] = { ...last, length: last.length + next.length };
    else joined.push(next);
  }
  return joined;
}

export function namesOf({ segment, virtual, length }: Stretch, page: number): string[] {
  if (segment !== undefined) return [`segment ${segment}`, String(segment)];
  const [first, last] = [virtual / page, (virtual + length) / page - 1];
  return first === last
    ? [`page ${first}`, String(first)]
    : [`pages ${first}–${last}`, `${first}–${last}`];
}

export const stretchesOf = ({ stretches }: SpaceStep): Stretch[] => joinRuns(stretches);

function barOf(xOf: Scale, start: number, length: number, y: number): Box {
  return { x: xOf(start), y, width: Math.max(2, xOf(start + length) - xOf(start)), height: BAR };
}

/** Over its stretch, in the longest wording that meets no other label. */
function drawName(
  drawing: Drawing,
  key: string,
  names: readonly string[],
  bar: Box,
  hue: string,
  width: number,
): void {
  const boxes = names.map((name) => {
    const wide = textWidth(name, 11, 'bold');
    return {
      name,
      x: Math.min(Math.max(MARGIN, bar.x + (bar.width - wide) / 2), width - MARGIN - wide) - 3,
      y: bar.y - 15,
      width: wide + 6,
      height: 11,
    };
  });
  const free = boxes.find(
    (box) => !drawing.nodes.some((it) => it.kind === 'text' && overlap(it, box)),
  );
  if (free)
    drawing.text(`${key}:name`, free.name, free.x + 3, bar.y - 9, {
      size: 11,
      look: `strong tinted ${hue}`,
    });
}

export function layOutSpace(step: SpaceStep, metrics: Metrics): Scene {
  const { sizes, tableSpan, access, views, event } = step;
  const drawing = new Drawing();
  const width = Math.max(modestWidth(metrics), Math.min(metrics.width, 550));
  if (!sizes) {
    drawing.text('space', 'This view is for a teaching machine.', MARGIN, 12, { look: 'faint' });
    return drawing.scene(width, 24);
  }
  const [above, below] = [sizes.virtual, sizes.physical].map((size) =>
    scaleLinear([0, size], [MARGIN, width - MARGIN]),
  ) as [Scale, Scale];
  const line = (
    key: string,
    xOf: Scale,
    size: number,
    y: number,
    title: string,
    titleY: number,
  ): void => {
    drawing.box(key, barOf(xOf, 0, size, y), { look: 'empty', radius: 0, layer: 'outer' });
    drawing.text(`${key}:title`, `${title}: ${sizeOf(size)}`, MARGIN, titleY, {
      size: 12,
      look: 'strong',
    });
  };
  line('space:virtual', above, sizes.virtual, VIRTUAL, 'Virtual addresses', 21);
  line('space:physical', below, sizes.physical, PHYSICAL, 'RAM', PHYSICAL + BAR + 24);
  // Beside the tables, each division is what one of them covers.
  if (tableSpan && views.includes('walk') && sizes.virtual / tableSpan <= MOST_TICKS) {
    const ticks = range(tableSpan, sizes.virtual, tableSpan).map((at) => `M${above(at)},0v${BAR}`);
    drawing.path('space:tables', { x: 0, y: VIRTUAL }, ticks.join(''), 'rule muted');
    drawing.text(
      'space:tables:key',
      ['one page table for each stretch in use', ''],
      width - MARGIN,
      21,
      { size: 11, look: 'faint', anchor: 'end', room: width - 190 },
    );
  }
  for (const [at, stretch] of stretchesOf(step).entries()) {
    const { virtual, physical, length, segment = at } = stretch;
    const [key, hue, names] = [
      `stretch:${virtual}`,
      segmentHue(segment),
      namesOf(stretch, sizes.page),
    ];
    const [top, bottom] = [
      barOf(above, virtual, length, VIRTUAL),
      barOf(below, physical, length, PHYSICAL),
    ];
    const look = { look: `${hue} solid bare`, radius: 0, layer: 'inner' } as const;
    drawing.box(key, top, {
      ...look,
      ...described(
        `${names[0]}: ${count(length, 'byte')}, from ${hex(virtual)} to ${hex(physical)} in RAM.`,
      ),
    });
    drawing.box(`${key}:ram`, bottom, look);
    const drop = PHYSICAL - VIRTUAL - BAR;
    drawing.path(
      `${key}:band`,
      { x: 0, y: VIRTUAL + BAR },
      `M${top.x},0h${top.width}L${bottom.x + bottom.width},${drop}h${-bottom.width}z`,
      `ribbon ${hue}`,
      { layer: 'backdrop' },
    );
    drawName(drawing, key, names, top, hue, width);
  }
  if (access && event.kind !== 'access') {
    const from = { x: above(Number(access.address)), y: VIRTUAL + BAR };
    drawing.path(
      'space:address',
      { ...from, y: VIRTUAL - 2 },
      `M0,0v${BAR + 2}`,
      `rule heavy ${access.refused ? 'alarmed' : 'inked'}`,
      { layer: 'marker' },
    );
    if (access.physical !== undefined) {
      const x = below(Number(access.physical));
      drawing.arrow('space:access', [from, { x, y: PHYSICAL }], { look: 'inked bold' });
      drawing.text(
        'space:physical:at',
        number(access.physical),
        Math.min(Math.max(x, 40), width - 40),
        PHYSICAL + BAR + 10,
        { size: 12, look: 'strong', anchor: 'middle' },
      );
    }
  }
  return drawing.scene(width, PHYSICAL + BAR + 34);
}
