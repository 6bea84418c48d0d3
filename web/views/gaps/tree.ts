// The gap tree, each node above its VMA, with a bar for the largest gap in its subtree.

import { group } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import { count } from '../../../lib/text/index.ts';
import { pages } from '../../../lib/timeline/index.ts';
import { PAGE_SIZE } from '../../../wasm/index.ts';
import { bottomOf, type Drawing, described, topOf } from '../../stage/drawing.tsx';
import type { Box, Point } from '../../stage/scene.ts';
import { fitText, textWidth } from '../../stage/text.ts';
import { type AddressLine, gapSize, xOf } from './address-line.ts';
import type { AreaNode, ShownAreas } from './capture.ts';
import { branchKey } from './keys.ts';

const NODE = { width: 46, height: 32 };
/** The pages that a full bar stands for, unless the search needs more. */
const BAR_PAGES = 6;

/** Every node of the subtrees that the search has passed over. */
export function skippedIn(areas: readonly AreaNode[]): Set<number> {
  const skipped = new Set<number>();
  for (const { id, parent, look } of areas.toSorted((a, b) => a.depth - b.depth)) {
    if (look === 'skipped' || skipped.has(parent)) skipped.add(id);
  }
  return skipped;
}

/** What the search needs, in pages. */
export const neededIn = ({ search }: ShownAreas): number | undefined =>
  search && Number((search.length + search.mask) / PAGE_SIZE);

export function describeBranch({ name, gap, largest, red, folded }: AreaNode): string {
  if (folded)
    return `A subtree of ${count(folded, 'VMA')}, whose largest gap is ${pages(largest)}.`;
  return `The ${red ? 'red' : 'black'} node of ${name}. Its own gap is ${pages(gap)}, and the largest in its subtree is ${pages(largest)}.`;
}

/** A length in pages, against a mark for what the search needs. */
export function drawBar(
  drawing: Drawing,
  key: string,
  bytes: bigint,
  needed: number | undefined,
  track: Box,
  faded = false,
): void {
  const length = scaleLinear([0, Math.max(BAR_PAGES, (needed ?? 0) * 1.5)], [0, track.width]).clamp(
    true,
  );
  const size = Number(bytes / PAGE_SIZE);
  const look = needed === undefined ? 'warned' : size >= needed ? 'spared' : 'alarmed';
  drawing.box(`${key}:track`, track, { look: 'panel', radius: 0, faded });
  if (size > 0)
    drawing.box(
      `${key}:bar`,
      { ...track, width: length(size) },
      { look: `${look} solid thin`, radius: 0, faded },
    );
  if (needed)
    drawing.path(
      `${key}:needed`,
      { x: track.x + length(needed), y: track.y - 2 },
      `M0,0v${track.height + 4}`,
      'rule inked',
    );
}

export function drawTwig(
  drawing: Drawing,
  area: AreaNode,
  from: Point,
  to: Point,
  skipped: boolean,
): void {
  const look = skipped ? 'dashed' : area.look ? 'warned bold' : '';
  drawing.arrow(`to:${area.id}`, [from, to], { headless: true, look });
}

/** Over its VMA, unless that would cover a neighbour in its row. */
function boxesOf(nodes: readonly AreaNode[], line: AddressLine, room: Box): Map<number, Box> {
  const pitch = Math.min(
    58,
    (room.height - NODE.height) / Math.max(3, ...nodes.map(({ depth }) => depth)),
  );
  const boxes = new Map<number, Box>();
  for (const [depth, row] of group(nodes, (it) => it.depth)) {
    let [earliest, after] = [room.x, row.length];
    for (const { id } of row) {
      const { x = 0, width = 0 } =
        line.segments.find(({ is, area }) => is !== 'hole' && area?.id === id) ?? {};
      const latest = room.x + room.width - after-- * (NODE.width + 2) + 2;
      const left = Math.max(earliest, Math.min(x + (width - NODE.width) / 2, latest));
      boxes.set(id, { x: left, y: room.y + depth * pitch, ...NODE });
      earliest = left + NODE.width + 2;
    }
  }
  return boxes;
}

export function drawTree(
  drawing: Drawing,
  areas: ShownAreas,
  line: AddressLine,
  room: Box,
  lineTop: number,
): void {
  const nodes = areas.nodes.filter(({ loose }) => !loose);
  const [boxes, skipped] = [boxesOf(nodes, line, room), skippedIn(nodes)];
  for (const area of nodes) {
    const [box, above] = [boxes.get(area.id) as Box, boxes.get(area.parent)];
    const [key, faded, size] = [branchKey(area.id), skipped.has(area.id), gapSize(area.largest)];
    const name = fitText(area.name, NODE.width - 13 - textWidth(size, 11, 'bold'), 11);
    drawing.box(key, box, {
      radius: 3,
      look: 'inked',
      layer: 'inner',
      faded,
      lines: [
        { says: size.length > 3 ? '' : name, size: 11, look: 'mono', anchor: 'start', y: 10 },
        { says: size, size: 11, look: 'strong', anchor: 'end', y: 10 },
      ],
      ...described(describeBranch(area)),
    });
    drawBar(
      drawing,
      key,
      area.largest,
      neededIn(areas),
      { x: box.x + 5, y: box.y + 19, width: NODE.width - 10, height: 7 },
      faded,
    );
    // Only a dot, since a red outline reads as a node that the search has refused.
    if (area.red)
      drawing.box(
        `${key}:red`,
        { x: box.x - 3, y: box.y - 3, width: 7, height: 7 },
        {
          look: 'alarmed solid',
          radius: 4,
          faded,
          tip: 'A red node. The colours only keep the tree balanced.',
        },
      );
    const foot = bottomOf(box);
    drawing.path(
      `${key}:guide`,
      foot,
      `M0,0L${(xOf(line, area.start) + xOf(line, area.end)) / 2 - foot.x},${lineTop - foot.y}`,
      'guide-line',
      { layer: 'backdrop' },
    );
    if (above) drawTwig(drawing, area, bottomOf(above), topOf(box), faded);
  }
}
