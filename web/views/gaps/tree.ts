// The gap tree, each node above its VMA. A large one is only a path, one node to a row, with what
// hangs off the path folded beside it:
//
//                 [ node ]-( 30,000 VMAs )
//   ( 9,000 VMAs )-[ node ]

import type { Box, Edge, Node } from '../../stage/scene.ts';
import type { AddressLine } from './address-line.ts';
import type { AreaNode } from './capture.ts';
import { branchKey } from './keys.ts';
import { type BranchContent, branchNode, guideNode } from './shapes.tsx';

/** By the lines of text in a node. */
const MEASURES = {
  3: { width: 56, foldWidth: 0, height: 44, pitch: 54 },
  2: { width: 104, foldWidth: 70, height: 27, pitch: 32 },
  1: { width: 112, foldWidth: 128, height: 17, pitch: 22 },
} as const;
/** The paths of a larger tree are too long for two lines a node. */
const MAX_NAMED = 5000;

export interface GapTree {
  readonly nodes: readonly Node[];
  readonly edges: readonly Edge[];
}

const isPath = (areas: readonly AreaNode[]): boolean => areas.some(({ folded }) => folded > 0);
const rowOf = ({ depth, folded }: AreaNode): number => (folded ? Math.max(0, depth - 1) : depth);

function linesOf(areas: readonly AreaNode[]): BranchContent['lines'] {
  if (!isPath(areas)) return 3;
  return areas.reduce((sum, { folded }) => sum + (folded || 1), 0) > MAX_NAMED ? 1 : 2;
}

/** With rows to spare, so that the address line stays put while a small tree grows and rotates. */
export function treeHeight(areas: readonly AreaNode[], compact: boolean): number {
  const rows = 1 + Math.max(0, ...areas.map(rowOf));
  const least = (compact ? 4 : 5) * MEASURES[3].pitch;
  return Math.max(least, rows * MEASURES[linesOf(areas)].pitch) + 8;
}

/** Where the path ends, if only a path is drawn. */
export function endOfPath(areas: readonly AreaNode[]): AreaNode | undefined {
  if (!isPath(areas)) return undefined;
  const path = areas.filter(({ folded, loose }) => !folded && !loose);
  return path.toSorted((a, b) => b.depth - a.depth)[0];
}

/** Every node of the subtrees that the search has passed over. */
export function skippedIn(areas: readonly AreaNode[]): Set<number> {
  const skipped = new Set<number>();
  for (const { id, parent, look } of areas.toSorted((a, b) => a.depth - b.depth)) {
    if (look === 'skipped' || skipped.has(parent)) skipped.add(id);
  }
  return skipped;
}

/** From the line's left end, and the tree's top. */
function boxesOf(areas: readonly AreaNode[], line: AddressLine): Map<number, Box> {
  const { width, foldWidth, height, pitch } = MEASURES[linesOf(areas)];
  const centre = (id: number): number => {
    const segment = line.segments.find(({ is, area }) => is !== 'hole' && area?.id === id);
    return segment ? segment.x + segment.width / 2 : 0;
  };
  const boxOf = (area: AreaNode): Box => {
    const y = rowOf(area) * pitch;
    if (!area.folded) return { x: centre(area.id) - width / 2, y, width, height };
    const parent = areas.find(({ id }) => id === area.parent);
    if (!parent) return { x: centre(area.id) - foldWidth / 2, y, width: foldWidth, height };
    const offset = area.start < parent.start ? -width / 2 - 2 - foldWidth : width / 2 + 2;
    return { x: centre(parent.id) + offset, y, width: foldWidth, height };
  };
  return new Map(areas.filter(({ loose }) => !loose).map((area) => [area.id, boxOf(area)]));
}

/** How far the tree reaches to the left of the line, and to the right of the line's start. */
export function treeExtent(
  areas: readonly AreaNode[],
  line: AddressLine,
): [left: number, right: number] {
  const boxes = [...boxesOf(areas, line).values()];
  return [
    Math.max(0, ...boxes.map(({ x }) => -x)),
    Math.max(line.width, ...boxes.map(({ x, width }) => x + width)),
  ];
}

export function layOutTree(
  areas: readonly AreaNode[],
  line: AddressLine,
  origin: { x: number; y: number },
  compact: boolean,
): GapTree {
  const boxes = boxesOf(areas, line);
  const placed = (id: number): Box | undefined => {
    const box = boxes.get(id);
    return box && { ...box, x: box.x + origin.x, y: box.y + origin.y };
  };
  const [skipped, last, lines] = [skippedIn(areas), endOfPath(areas), linesOf(areas)];
  const [nodes, edges]: [Node[], Edge[]] = [[], []];
  for (const area of areas) {
    const [box, above] = [placed(area.id), placed(area.parent)];
    if (!box) continue;
    const [key, faded] = [branchKey(area.id), skipped.has(area.id)];
    const [x, y] = [box.x + box.width / 2, box.y + box.height];
    nodes.push(branchNode({ key, area, lines, faded, ...box }));
    const height = origin.y + treeHeight(areas, compact) - y;
    if (!isPath(areas) || area === last)
      nodes.push(guideNode({ key: `guide:${area.id}`, faded, x, y, width: 0, height }));
    if (!above || area.folded) continue;
    const top = above.y + above.height;
    edges.push({
      key: `to:${area.id}`,
      from: branchKey(area.parent),
      to: key,
      headless: true,
      curve: 'straight',
      look: faded ? 'skipped' : area.look ? 'taken' : 'plain',
      points: [
        { x: above.x + above.width / 2, y: top },
        { x, y: box.y },
      ],
    });
  }
  return { nodes, edges };
}
