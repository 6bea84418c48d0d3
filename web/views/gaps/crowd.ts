// VMAs by the thousand, as one strip. Over it, the tree is one path, and each subtree off that path
// is a triangle that stands on its share of the strip.

import { cumsum, range, sum } from 'd3-array';
import { type ScaleLinear, scaleLinear } from 'd3-scale';
import { count, number } from '../../../lib/text/index.ts';
import { type Drawing, described } from '../../stage/drawing.tsx';
import type { Box, Point } from '../../stage/scene.ts';
import { LINE_HEIGHT } from './address-line.ts';
import type { ShownAreas } from './capture.ts';
import { branchKey } from './keys.ts';
import { describeBranch, drawBar, drawTwig, neededIn, skippedIn } from './tree.ts';

const HAIR = 3;
const NODE = { width: 26, height: 7 };

type Scale = ScaleLinear<number, number>;

export const stripScale = ({ vmas }: ShownAreas, left: number, right: number): Scale =>
  scaleLinear([0, vmas], [left, right]);

/** The VMAs that the linear search has passed. */
function drawSwept(drawing: Drawing, { search, rank }: ShownAreas, x: Scale, y: number): void {
  if (!search || rank === undefined) return;
  const behind = Math.max(
    0,
    Math.min(x.domain()[1] ?? 0, rank + (search.topdown ? search.steps : -search.steps)),
  );
  const [from, to] = [x(Math.min(rank, behind)), x(Math.max(rank, behind))];
  drawing.box(
    'swept',
    { x: from, y, width: Math.max(2, to - from), height: LINE_HEIGHT },
    {
      look: 'alarmed solid',
      layer: 'inner',
      radius: 0,
      tip: 'The VMAs that the search has looked at, one by one.',
    },
  );
}

export function drawStrip(drawing: Drawing, areas: ShownAreas, x: Scale, y: number): void {
  const { vmas, tree } = areas;
  const box = { x: x(0), y, width: x(vmas) - x(0), height: LINE_HEIGHT };
  drawing.box('strip', box, {
    look: 'pale',
    layer: 'outer',
    radius: 0,
    ...described(`${count(vmas, 'VMA')}, in the order of their addresses.`),
  });
  if (!tree) drawSwept(drawing, areas, x, y);
  const pitch = Math.max(HAIR, box.width / vmas);
  drawing.path(
    'strip:hairs',
    box,
    range(pitch, box.width - 1, pitch)
      .map((at) => `M${at.toFixed(1)},0v${LINE_HEIGHT}`)
      .join(''),
    'hairs',
  );
}

export function drawPath(
  drawing: Drawing,
  areas: ShownAreas,
  x: Scale,
  room: Box,
  lineTop: number,
  current: number | undefined,
): void {
  const nodes = areas.nodes.filter(({ loose }) => !loose);
  const skipped = skippedIn(nodes);
  const ends = cumsum(nodes, ({ folded }) => folded || 1);
  const pitch = Math.min(26, room.height / (1 + Math.max(...nodes.map(({ depth }) => depth))));
  const spanOf = (at: number): [number, number] => [x(ends[at - 1] ?? 0), x(ends[at] ?? 0)];
  const placeOf = (at: number): Point => ({
    x: sum(spanOf(at)) / 2,
    y: room.y + 4 + (nodes[at]?.depth ?? 0) * pitch,
  });
  for (const [at, area] of nodes.entries()) {
    const [key, place, faded] = [branchKey(area.id), placeOf(at), skipped.has(area.id)];
    const above = nodes.findIndex(({ id }) => id === area.parent);
    if (above >= 0) drawTwig(drawing, area, placeOf(above), place, faded);
    if (area.folded) {
      const [from, to] = spanOf(at);
      drawing.path(
        `${key}:subtree`,
        place,
        `M0,0L${to - place.x},${lineTop - place.y}H${from - place.x}z`,
        faded ? 'subtree skipped' : 'subtree',
        { layer: 'backdrop' },
      );
      const says = [
        faded ? `${count(area.folded, 'VMA')} skipped` : count(area.folded, 'VMA'),
        count(area.folded, 'VMA'),
        number(area.folded),
        '',
      ];
      drawing.text(`${key}:size`, says, place.x, lineTop - 9, {
        size: 10.5,
        look: 'faint',
        anchor: 'middle',
        room: (to - from) * 0.8,
      });
    }
    const track = {
      x: Math.max(1, Math.min(place.x - NODE.width / 2, (x.range()[1] as number) - NODE.width + 6)),
      y: place.y - 3.5,
      ...NODE,
    };
    // Near the end of the path the subtrees are slivers, and their bars would cover it.
    if (area.folded && area.folded < areas.vmas / 12 && area.id !== current) continue;
    drawing.box(key, track, {
      look: 'inked thin',
      radius: 0,
      layer: 'inner',
      ...described(describeBranch(area)),
    });
    drawBar(drawing, key, area.largest, neededIn(areas), track);
  }
}
