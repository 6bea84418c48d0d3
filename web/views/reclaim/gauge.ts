// Free frames against the watermarks: upright beside the lists, or lying above them.
import { scaleLinear } from 'd3-scale';
import { count, number } from '../../../lib/text/index.ts';
import { GLOSSARY } from '../../narration/glossary.ts';
import { type Drawing, described } from '../../stage/drawing.tsx';
import type { Box } from '../../stage/scene.ts';
import type { ReclaimStep } from './capture.ts';

export const GAUGE = { upright: 104, lying: 58 };
const MARKS = ['min', 'low', 'high'] as const;
const TIP =
  'At low, kswapd wakes, and it works until there is more than high. At min, a process must reclaim for itself.';

function reading({ zone, counters }: ReclaimStep): {
  free: number;
  full: number;
  look: string;
  words: string;
} {
  const free = counters.nr_free_pages;
  const look = free <= zone.min ? 'alarmed' : free <= zone.low ? 'warned' : 'spared';
  const words = `${count(free, 'frame')} free. The watermarks are ${MARKS.map((it) => `${it} ${number(zone[it])}`).join(', ')}. ${TIP}`;
  return { free, full: Math.min(zone.frames, Math.max(12, zone.high * 2)), look, words };
}

/** Watermarks can lie closer together than their labels can. */
function spread(places: readonly number[], apart: number): number[] {
  const [min = 0, low = 0, high = 0] = places;
  const middle = Math.max(low, apart * 1.5);
  return [Math.min(min, middle - apart), middle, Math.max(high, middle + apart)];
}

function drawKswapd(drawing: Drawing, { zone }: ReclaimStep, box: Box): void {
  const state = zone.kswapdAwake ? 'is awake' : 'is asleep';
  drawing.box('kswapd', box, {
    radius: 8,
    look: zone.kswapdAwake ? 'inked solid' : 'empty',
    lines: [
      { says: 'kswapd', look: 'strong' },
      { says: state, size: 10.5 },
    ],
    ...described(`kswapd ${state}. ${GLOSSARY.kswapd}`),
  });
}

export function drawUprightGauge(
  drawing: Drawing,
  step: ReclaimStep,
  { x, y, height }: Omit<Box, 'width'>,
): void {
  const { free, full, look, words } = reading(step);
  const tube = { x: x + 12, y: y + 38, width: 30, height: height - 88 };
  const length = scaleLinear([0, full], [0, tube.height]).clamp(true);
  const bottom = tube.y + tube.height;
  drawing.text('gauge:title', 'Free frames', x + 8, y + 7, { look: 'strong faint' });
  drawing.text('gauge:free', number(free), x + 8, y + 24, {
    size: 17,
    look: `strong tinted ${look}`,
  });
  drawing.box('gauge', tube, { look: 'inked', layer: 'outer', ...described(words) });
  drawing.box(
    'gauge:level',
    { ...tube, y: bottom - length(free), height: length(free) },
    { look: `${look} solid`, layer: 'inner', radius: 2 },
  );
  const labels = spread(
    MARKS.map((it) => length(step.zone[it])),
    14,
  );
  for (const [at, mark] of MARKS.entries()) {
    const [line, label] = [length(step.zone[mark]), labels[at] ?? 0];
    drawing.path(
      `mark:${mark}`,
      { x: tube.x - 5, y: bottom - line },
      `M0,0h38l4,${line - label}`,
      'rule inked',
    );
    drawing.text(
      `mark:${mark}:name`,
      [`${mark} ${number(step.zone[mark])}`, mark],
      tube.x + 40,
      bottom - label,
      { size: 11, room: 52 },
    );
  }
  drawKswapd(drawing, step, { x: x + 4, y: bottom + 10, width: 78, height: 38 });
}

export function drawLyingGauge(
  drawing: Drawing,
  step: ReclaimStep,
  { x, y, width }: Omit<Box, 'height'>,
): void {
  const { free, full, look, words } = reading(step);
  const tube = { x, y: y + 16, width: width - 80, height: 18 };
  const length = scaleLinear([0, full], [0, tube.width]).clamp(true);
  drawing.text('gauge:free', `${count(free, 'frame')} free`, x, y + 6, {
    look: `strong tinted ${look}`,
  });
  drawing.box('gauge', tube, { look: 'inked', layer: 'outer', ...described(words) });
  drawing.box(
    'gauge:level',
    { ...tube, width: length(free) },
    { look: `${look} solid`, layer: 'inner', radius: 2 },
  );
  const labels = spread(
    MARKS.map((it) => length(step.zone[it])),
    36,
  );
  for (const [at, mark] of MARKS.entries()) {
    const [line, label] = [length(step.zone[mark]), labels[at] ?? 0];
    drawing.path(
      `mark:${mark}`,
      { x: x + line, y: tube.y - 2 },
      `M0,0v21l${label - line},4`,
      'rule inked',
    );
    drawing.text(`mark:${mark}:name`, [`${mark} ${step.zone[mark]}`, mark], x + label, y + 46, {
      size: 10,
      anchor: 'middle',
      room: 35,
    });
  }
  drawKswapd(drawing, step, { x: x + width - 70, y: y + 8, width: 70, height: 34 });
}
