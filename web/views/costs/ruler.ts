// The average time of an access, as lengths along a ruler on which each mark is ten times the last.

import { scaleLog } from 'd3-scale';
import { duration } from '../../../lib/text/index.ts';
import { labelOf, type Stretch } from '../../../lib/timeline/index.ts';
import { faultsIn } from '../../narration/samples.ts';
import { Drawing } from '../../stage/drawing.tsx';
import type { Scene } from '../../stage/scene.ts';
import { stretchKey } from './stretches.ts';

const MARKS = [1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];
const [TOP, ROW] = [44, 44];

export function layOutRuler(past: readonly Stretch[], rows: number, width: number): Scene {
  const drawing = new Drawing();
  const x = scaleLog([1e1, 1e7], [18, width - 22]).clamp(true);
  const title = [
    'Average time of one access. Each mark is ten times the one before.',
    'Time of one access. Each mark is ×10.',
  ];
  drawing.text('ruler:title', title, 2, 12, { size: 12.5, look: 'strong', room: width - 4 });
  drawing.path(
    'ruler',
    { x: 0, y: TOP },
    `M${x(1e1)},0H${x(1e7)}${MARKS.map((ns) => `M${x(ns)},0v-6`).join('')}`,
    'rule muted',
  );
  for (const ns of MARKS)
    drawing.text(`ruler:${ns}`, duration(ns), x(ns), TOP - 14, {
      size: 10.5,
      look: 'faint',
      anchor: 'middle',
    });
  for (const [at, stretch] of past.entries()) {
    const [key, y, time] = [
      stretchKey(stretch),
      TOP + 14 + at * ROW,
      duration(Math.round(stretch.nsEach)),
    ];
    const name = drawing.text(`${key}:name`, labelOf(stretch), x(1e1), y, {
      size: 12.5,
      look: 'strong',
      room: width / 2,
    });
    const left = name.x + name.width + 8;
    drawing.text(`${key}:faults`, [faultsIn(stretch), ''], left, y, {
      size: 11,
      look: 'faint',
      room: width - left,
    });
    const bar = { x: x(1e1), y: y + 9, width: Math.max(3, x(stretch.nsEach) - x(1e1)), height: 19 };
    const tone = stretch.majorFaults > 0 ? 'alarmed' : stretch.faults > 0 ? 'warned' : 'spared';
    const inside = bar.width > 70;
    drawing.box(key, bar, {
      look: `${tone} solid`,
      radius: 2,
      grows: true,
      lines: [inside && { says: time, look: 'strong', anchor: 'end' }],
      spoken: `${labelOf(stretch)}: ${time} for each access. ${faultsIn(stretch)}`,
    });
    if (!inside)
      drawing.text(`${key}:time`, time, bar.x + bar.width + 6, y + 18.5, { look: 'strong' });
  }
  return drawing.scene(width, TOP + 8 + Math.max(1, rows) * ROW);
}
