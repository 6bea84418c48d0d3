// Finding a hole: the address line, under the gap tree or under the linear search's cache.

import { count, hex } from '../../../lib/text/index.ts';
import { pages } from '../../../lib/timeline/index.ts';
import type { Metrics } from '../../stage/metrics.ts';
import type { Box, Node, Scene } from '../../stage/scene.ts';
import { bandNode, type Cell, cellNode, noteNode } from '../../stage/shapes.tsx';
import { type AddressLine, addressLine, LINE_HEIGHT, spanNodes, xOf } from './address-line.ts';
import type { GapsStep, ShownAreas } from './capture.ts';
import { branchKey, holeKey, spanKey } from './keys.ts';
import { guideNode } from './shapes.tsx';
import { endOfPath, layOutTree, skippedIn, treeExtent, treeHeight } from './tree.ts';

const MARGIN = 12;
const NOTE = 16;
const TOP = 26;
const CURSOR = 16;
const CACHE = { width: 124, height: 36 };

interface Placement {
  readonly line: AddressLine;
  /** The line's top left corner. */
  readonly x: number;
  readonly y: number;
  /** The scene's. */
  readonly width: number;
}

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

/** Under the line: the range that is being tried. */
function cursorNodes({ event, command, areas }: GapsStep, { line, x, y }: Placement): Node[] {
  const length = areas?.search?.length ?? command?.size;
  if (!('start' in event) || !length) return [];
  const free = event.kind === 'area_found' || (event.kind === 'area_hint' && event.taken);
  const [from, to] = [xOf(line, event.start), xOf(line, event.start + length)];
  const width = Math.max(12, to - from);
  const cell: Cell = {
    lines: [free ? '✓' : '✗'],
    tone: free ? 'good' : 'alarm',
    tip: `The ${pages(length)} from ${hex(event.start)} are ${free ? '' : 'not all '}free.`,
  };
  const left = Math.max(0, Math.min(from, line.width - width));
  return [cellNode('cursor', cell, x + left, y + LINE_HEIGHT + 5, width, CURSOR)];
}

/** The linear search's two numbers. The first points at its place on the line. */
function cacheNodes(areas: ShownAreas, { line, x, y, width }: Placement): Node[] {
  const { freeAreaCache, cachedHoleSize, taskSize } = areas;
  const place = x + xOf(line, freeAreaCache);
  const left = Math.max(2, Math.min(place - CACHE.width / 2, width - CACHE.width - 2));
  const top = y - CACHE.height - 22;
  const cache: Cell = {
    lines: ['free_area_cache', hex(freeAreaCache)],
    tone: 'plain',
    tip: 'Where the next search begins, unless it starts again from mmap_base.',
  };
  const hole: Cell = {
    lines: ['cached_hole_size', cachedHoleSize > taskSize ? 'not known' : pages(cachedHoleSize)],
    tone: 'plain',
    tip: 'The largest hole noted between mmap_base and free_area_cache.',
  };
  return [
    cellNode('hole-size', hole, MARGIN, top - CACHE.height - 8, CACHE.width, CACHE.height),
    cellNode('cache', cache, left, top, CACHE.width, CACHE.height),
    guideNode({ key: 'guide:cache', x: place, y: y - 22, width: 0, height: 22 }),
  ];
}

function noteNodes(areas: ShownAreas, { line, x, y, width }: Placement): Node[] {
  const { process, vmas, search, tree, base } = areas;
  const row = (top: number, from = MARGIN, to = width - MARGIN): Box => ({
    x: from,
    y: top,
    width: to - from,
    height: NOTE,
  });
  const work = search && count(search.steps, tree ? 'node' : 'VMA');
  const progress = search
    ? `needs ${pages(search.length + search.mask)}, and has tried ${work}`
    : `has ${count(vmas, 'VMA')}`;
  const below = y + LINE_HEIGHT + CURSOR + 7;
  const place = x + xOf(line, base);
  const key = tree
    ? 'gap: hole to its left · max: most in its subtree'
    : 'Each hole shows its size in pages';
  return [
    noteNode('gaps:title', `${process} ${progress}`, row(4)),
    place > width / 2
      ? noteNode('gaps:base', 'mmap_base ↑', row(below, place - 110, place + 4), 'end')
      : noteNode('gaps:base', '↑ mmap_base', row(below, place - 4, place + 110)),
    ...(tree && vmas === 0
      ? [noteNode('gaps:empty', 'With no VMAs, the tree is empty', row(TOP))]
      : []),
    noteNode('gaps:key', key, row(below + NOTE)),
  ];
}

export function layOutGaps(snapshot: GapsStep, { compact }: Metrics, minWidth: number): Scene {
  const { areas } = snapshot;
  const least = Math.max(minWidth, 360);
  const treeNodes = areas?.tree ? areas.nodes : [];
  // Side by side, the two lines are level. One above the other, the room is needed.
  const y = TOP + (compact && !areas?.tree ? 110 : treeHeight(treeNodes, compact));
  const height = y + LINE_HEIGHT + CURSOR + 2 * NOTE + 10;
  if (!areas) {
    const box = { x: MARGIN, y, width: least - 2 * MARGIN, height: LINE_HEIGHT };
    const band: Node = bandNode({ key: 'band:gaps', note: 'no process', from: 0, ...box });
    return { nodes: [band], edges: [], width: least, height };
  }
  const line = addressLine(areas, compact, endOfPath(treeNodes));
  const [left, right] = treeExtent(treeNodes, line);
  const width = Math.max(least, left + right + 2 * MARGIN);
  // New mappings come at the far end from mmap_base, so that end is the one that moves.
  const x = areas.topdown ? width - MARGIN - right : MARGIN + left;
  const placement = { line, x, y, width };
  const tree = layOutTree(treeNodes, line, { x, y: TOP }, compact);
  return {
    nodes: [
      ...noteNodes(areas, placement),
      ...(areas.tree ? tree.nodes : cacheNodes(areas, placement)),
      ...spanNodes(line, areas, placement, skippedIn(treeNodes)),
      ...cursorNodes(snapshot, placement),
    ],
    edges: tree.edges,
    width,
    height,
  };
}
