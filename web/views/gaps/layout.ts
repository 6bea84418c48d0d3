// Finding free addresses: the address line, under the gap tree or under the linear search's tries.

import { count, hex, number } from '../../../lib/text/index.ts';
import { pages } from '../../../lib/timeline/index.ts';
import { GLOSSARY } from '../../narration/glossary.ts';
import { Drawing, described } from '../../stage/drawing.tsx';
import type { Metrics } from '../../stage/metrics.ts';
import type { Box, Scene } from '../../stage/scene.ts';
import { bandNode } from '../../stage/shapes.tsx';
import { textWidth } from '../../stage/text.ts';
import {
  type AddressLine,
  addressLine,
  drawAddressLine,
  LINE_HEIGHT,
  xOf,
} from './address-line.ts';
import type { GapsStep, ShownAreas } from './capture.ts';
import { drawPath, drawStrip, stripScale } from './crowd.ts';
import { branchKey, holeKey, spanKey } from './keys.ts';
import { drawTree, neededIn, skippedIn } from './tree.ts';

const MARGIN = 8;
const TREE = { top: 56, height: 214 };
const LINE_TOP = TREE.top + TREE.height + 14;
const UNDER = LINE_TOP + LINE_HEIGHT;

/** What the step is about, the most important first. */
export function gapKeys({ event }: GapsStep): string[] {
  const { kind } = event;
  if (kind === 'gap_highest') return [holeKey(0)];
  if (kind === 'gap_try' || kind === 'gap_resize') return [holeKey(event.vma.id)];
  if (kind === 'gap_rotate') return [branchKey(event.riser.id), branchKey(event.vma.id)];
  if (kind === 'linear_start' || kind === 'linear_rewind') return ['cache'];
  if (kind === 'area_found' || kind === 'area_hint') return ['cursor'];
  if (!('vma' in event)) return [];
  return [(kind.startsWith('gap_') && kind !== 'gap_erase' ? branchKey : spanKey)(event.vma.id)];
}

function drawHeading(
  drawing: Drawing,
  areas: ShownAreas,
  { event, command }: GapsStep,
  width: number,
): void {
  const { process, vmas, search, tree } = areas;
  const needed = neededIn(areas);
  const doing = needed
    ? `needs ${count(needed, 'free page')}`
    : command?.name && /^(gap_|vma_)/.test(event.kind)
      ? `calls ${command.verb} for ${command.name}`
      : `has ${count(vmas, 'VMA')}`;
  drawing.text('gaps:title', `Process ${process} ${doing}`, MARGIN, 12, {
    size: 13.5,
    look: 'strong',
    room: width - 120,
  });
  if (search) {
    const unit = tree ? 'node' : 'VMA';
    drawing.text('gaps:work', number(search.steps), width - MARGIN, 15, {
      size: 24,
      look: 'strong',
      anchor: 'end',
      spoken: `${count(search.steps, unit)} looked at`,
    });
    drawing.text(
      'gaps:unit',
      `${unit}${search.steps === 1 ? '' : 's'} looked at`,
      width - MARGIN,
      36,
      { size: 11, look: 'faint', anchor: 'end' },
    );
  }
  const hole = areas.cachedHoleSize > areas.taskSize ? 'not known' : pages(areas.cachedHoleSize);
  const key = tree
    ? [
        `Bar: the largest gap in the subtree.${needed ? ' Tick: what is needed.' : ''}`,
        'Bar: largest gap in the subtree',
        'Bar: largest gap',
      ]
    : [`cached_hole_size: ${hole}`];
  drawing.text('gaps:key', key, MARGIN, 34, {
    size: 11,
    look: 'faint',
    room: width - 112,
    tip: tree ? undefined : GLOSSARY.cached_hole_size,
  });
}

/** A name with an arrow to its place on the line, from above or from below. */
function drawPointer(
  drawing: Drawing,
  key: string,
  name: 'free_area_cache' | 'mmap_base',
  x: number,
  y: number,
  width: number,
): void {
  const half = textWidth(name, 11) / 2 + 6;
  const box = {
    x: Math.max(2, Math.min(x - half, width - 2 - 2 * half)),
    y: y - 9,
    width: 2 * half,
    height: 18,
  };
  drawing.box(key, box, {
    look: 'inked thin',
    lines: [{ says: name, size: 11, look: 'mono' }],
    ...described(`${name}. ${GLOSSARY[name]}`),
  });
  drawing.arrow(
    key,
    y < LINE_TOP
      ? [
          { x, y: y + 9 },
          { x, y: LINE_TOP },
        ]
      : [
          { x, y: y - 9 },
          { x, y: UNDER },
        ],
    { look: 'inked' },
  );
}

/** Under the line: the range that is being tried, as long as it is. */
function drawTry(
  drawing: Drawing,
  { event, command, areas }: GapsStep,
  placeOf: (address: bigint) => number,
  width: number,
): void {
  const length = areas?.search?.length ?? command?.size;
  if (!('start' in event) || !length) return;
  const free = event.kind === 'area_found' || (event.kind === 'area_hint' && event.taken);
  const [from, to] = [placeOf(event.start), placeOf(event.start + length)];
  const tone = free ? 'spared' : 'alarmed';
  const box = drawing.box(
    'cursor',
    { x: from, y: UNDER + 5, width: Math.max(5, to - from), height: 12 },
    {
      look: `${tone} solid`,
      radius: 2,
      ...described(
        `The ${pages(length)} from ${hex(event.start)} are ${free ? '' : 'not all '}free.`,
      ),
    },
  );
  const leftwards = box.x > width / 2;
  drawing.text(
    'cursor:word',
    [free ? 'fits here' : 'does not fit here', ''],
    leftwards ? box.x - 7 : box.x + box.width + 7,
    UNDER + 11,
    {
      size: 11.5,
      look: `strong tinted ${tone}`,
      anchor: leftwards ? 'end' : 'start',
      room: leftwards ? box.x - 7 : width - box.x - box.width - 7,
    },
  );
}

/** The linear search hops from each VMA that is in its way to the next, and at last to the place that fits. */
function drawHops(
  drawing: Drawing,
  { event }: GapsStep,
  areas: ShownAreas,
  line: AddressLine,
): void {
  const blocked = areas.blocked
    .flatMap((id) => line.segments.filter(({ is, area }) => is === 'vma' && area?.id === id))
    .map(({ x, width }) => x + width / 2);
  const length = areas.search?.length ?? 0n;
  const found = event.kind === 'area_found' ? [xOf(line, event.start + length / 2n)] : [];
  const places = [...blocked, ...found];
  for (const [at, x] of places.entries()) {
    const tone = at < blocked.length ? 'alarmed' : 'spared';
    drawing.text(`hop:${at}:number`, String(at + 1), x, LINE_TOP - 12, {
      size: 11,
      look: `strong tinted ${tone}`,
      anchor: 'middle',
    });
    const from = places[at - 1];
    if (from === undefined) continue;
    drawing.path(
      `hop:${at}`,
      { x: from, y: LINE_TOP - 21 },
      `M0,0q${(x - from) / 2},-34 ${x - from},0`,
      `rule ${tone}`,
    );
  }
}

function drawFew(
  drawing: Drawing,
  step: GapsStep,
  areas: ShownAreas,
  room: Box,
  width: number,
): void {
  const line = addressLine(areas, room.x, room.x + room.width);
  drawAddressLine(drawing, line, LINE_TOP, areas, skippedIn(areas.tree ? areas.nodes : []));
  if (areas.tree) drawTree(drawing, areas, line, room, LINE_TOP);
  else drawHops(drawing, step, areas, line);
  if (!areas.tree)
    drawPointer(
      drawing,
      'cache',
      'free_area_cache',
      xOf(line, areas.freeAreaCache),
      LINE_TOP - 66,
      width,
    );
  drawPointer(drawing, 'base', 'mmap_base', xOf(line, areas.base), UNDER + 34, width);
  drawTry(drawing, step, (address) => xOf(line, address), width);
}

function drawMany(
  drawing: Drawing,
  step: GapsStep,
  areas: ShownAreas,
  room: Box,
  width: number,
): void {
  const x = stripScale(areas, room.x, room.x + room.width);
  drawStrip(drawing, areas, x, LINE_TOP);
  if (areas.tree)
    drawPath(
      drawing,
      areas,
      x,
      room,
      LINE_TOP,
      'vma' in step.event ? step.event.vma.id : undefined,
    );
  else drawPointer(drawing, 'cache', 'free_area_cache', x(areas.cacheRank), LINE_TOP - 40, width);
  drawPointer(drawing, 'base', 'mmap_base', x(areas.topdown ? areas.vmas : 0), UNDER + 34, width);
  drawing.text(
    'strip:size',
    `${count(areas.vmas, 'VMA')}, side by side`,
    width / 2 - 20,
    UNDER + 34,
    { size: 11.5, look: 'strong', anchor: 'middle' },
  );
  drawTry(drawing, step, () => Math.min(x(areas.rank ?? 0), width - 8), width);
}

export function layOutGaps(step: GapsStep, metrics: Metrics): Scene {
  const width = Math.min(metrics.width, metrics.width < 600 ? 450 : 700);
  const { areas } = step;
  const drawing = new Drawing();
  const room = { x: MARGIN, y: TREE.top, width: width - 2 * MARGIN, height: TREE.height };
  if (areas) {
    drawHeading(drawing, areas, step, width);
    (areas.nodes.some(({ folded }) => folded) ? drawMany : drawFew)(
      drawing,
      step,
      areas,
      room,
      width,
    );
  } else {
    drawing.add(
      bandNode({
        key: 'band:gaps',
        note: 'no process',
        from: 0,
        ...room,
        y: LINE_TOP,
        height: LINE_HEIGHT,
      }),
    );
  }
  return drawing.scene(width, UNDER + 48);
}
