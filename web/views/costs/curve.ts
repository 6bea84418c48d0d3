// Accesses a second, a point for each stretch. The scale is linear, so a cliff looks like one.

import { max } from 'd3-array';
import { scaleLinear, scalePoint } from 'd3-scale';
import { area, line } from 'd3-shape';
import { compact, number, rounded } from '../../../lib/text/index.ts';
import { labelOf, type Stretch } from '../../../lib/timeline/index.ts';
import { Drawing } from '../../stage/drawing.tsx';
import type { Scene } from '../../stage/scene.ts';
import { stretchKey } from './stretches.ts';

const [TOP, FLOOR] = [50, 180];

export const speedOf = ({ nsEach }: Stretch): number => Math.round(1e9 / nsEach);

export function layOutCurve(
  all: readonly Stretch[],
  past: readonly Stretch[],
  width: number,
): Scene {
  const drawing = new Drawing();
  const place = scalePoint(all.map(stretchKey), [4, width - 4]).padding(0.5);
  const x = (stretch: Stretch): number => place(stretchKey(stretch)) ?? 0;
  const height = scaleLinear([0, max(past, speedOf) ?? 1], [FLOOR, TOP]);
  const y = (stretch: Stretch): number => height(speedOf(stretch));
  const room = place.step() - 3;
  drawing.text('curve:title', 'Speed: accesses in one second', 2, 16, {
    size: 12.5,
    look: 'strong',
  });
  drawing.path('curve:ground', { x: 0, y: 0 }, area<Stretch>(x, FLOOR, y)(past) ?? '', 'ground', {
    layer: 'inner',
  });
  drawing.path('curve', { x: 0, y: 0 }, line<Stretch>(x, y)(past) ?? '', 'rule heavy inked', {
    layer: 'inner',
  });
  drawing.path('curve:floor', { x: 4, y: FLOOR }, `M0,0H${width - 8}`, 'rule muted', {
    layer: 'inner',
  });
  const centred = { anchor: 'middle', room } as const;
  for (const stretch of all) {
    const label = labelOf(stretch);
    drawing.text(
      `${stretchKey(stretch)}:name`,
      [label, label.split(' ')[0] ?? ''],
      x(stretch),
      FLOOR + 17,
      { ...centred, size: 11.5 },
    );
  }
  drawing.text('curve:faults', 'Major faults in 100 accesses', 2, FLOOR + 38, {
    size: 11,
    look: 'faint',
  });
  for (const [at, stretch] of past.entries()) {
    const [key, speed] = [stretchKey(stretch), speedOf(stretch)];
    const tone = stretch.majorFaults > 0 ? 'alarmed' : 'spared';
    const rate = rounded((100 * stretch.majorFaults) / stretch.accesses, 2);
    const spoken = `${labelOf(stretch)}: ${number(speed)} accesses a second, and ${rate} major faults in 100`;
    drawing.box(
      key,
      { x: x(stretch) - 5, y: y(stretch) - 5, width: 10, height: 10 },
      { radius: 5, look: `${tone} solid`, spoken, tip: spoken },
    );
    // At the foot of a cliff, the line comes down through where the words would be.
    const foot = y(stretch) - y(past[at - 1] ?? stretch) > 40;
    const words =
      speed >= 1e6
        ? [`${rounded(speed / 1e6, 2)} million`, compact(speed)]
        : [number(speed), compact(speed)];
    drawing.text(`${key}:speed`, words, x(stretch) + (foot ? 8 : 0), y(stretch) - 16, {
      ...centred,
      room: room - (foot ? 12 : 0),
      size: 11.5,
      look: `strong tinted ${tone}`,
    });
    drawing.text(`${key}:rate`, rate, x(stretch), FLOOR + 55, {
      ...centred,
      look: `strong tinted ${tone}`,
    });
  }
  return drawing.scene(width, FLOOR + 66);
}
