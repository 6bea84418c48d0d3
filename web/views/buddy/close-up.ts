// A few frames, and above them the tree of halves. A block sits in the row for its size, beside that size's free list.

import { range } from 'd3-array';
import { count, frameRange, number } from '../../../lib/text/index.ts';
import { type Drawing, described } from '../../stage/drawing.tsx';
import type { Box } from '../../stage/scene.ts';
import { type Block, type BuddyStep, NEAR_ORDER } from './capture.ts';
import { blockKey, lookOf, MARGIN, namesOf, wordsFor } from './words.ts';

const [ROW, BLOCK, CHIP, LISTS, FRAMES] = [38, 24, 28, 112, 2 ** NEAR_ORDER];

interface Grid {
  readonly left: number;
  readonly top: number;
  /** The width of a frame. */
  readonly pitch: number;
  readonly first: number;
}

const placeOf = ({ left, top, pitch, first }: Grid, pfn: number, order: number): Box => ({
  x: left + (pfn - first) * pitch + 1,
  y: top + (NEAR_ORDER - order) * ROW,
  width: 2 ** order * pitch - 2,
  height: BLOCK,
});

const blockAt = (blocks: readonly Block[], pfn: number): Block | undefined =>
  blocks.find((it) => it.pfn <= pfn && pfn < it.pfn + it.count);

function drawBlock(drawing: Drawing, grid: Grid, block: Block, pfn: number, order: number): void {
  const names = namesOf(block);
  const says =
    block.count > FRAMES ? [`part of ${frameRange(block.pfn, block.count)}: ${names[0]}`] : [];
  drawing.box(blockKey(block.pfn), placeOf(grid, pfn, order), {
    radius: 2,
    pid: block.pid,
    look: lookOf(block),
    lines: [
      { says: [...says, ...names, ''], size: 12, look: block.free ? 'tinted strong' : 'strong' },
    ],
    ...described(wordsFor(block)),
  });
}

/** A block that has been cut leaves only a fork, which leads to its halves. */
function drawTree(drawing: Drawing, step: BuddyStep, grid: Grid, pfn: number, order: number): void {
  const block = blockAt(step.blocks, pfn);
  if (block && block.count >= 2 ** order) drawBlock(drawing, grid, block, pfn, order);
  else if (order > 0 && pfn < step.frames) {
    const { x, y, width } = placeOf(grid, pfn, order);
    const quarter = (width + 2) / 4;
    const stem = order < NEAR_ORDER ? `M0,0v${BLOCK / 2}` : '';
    drawing.path(
      `cut:${pfn}:${order}`,
      { x: x + width / 2, y },
      `${stem}M${-quarter},${ROW}V${BLOCK / 2}H${quarter}V${ROW}`,
      'rule muted',
      { layer: 'inner' },
    );
    for (const half of [pfn, pfn + 2 ** (order - 1)])
      drawTree(drawing, step, grid, half, order - 1);
  }
}

function drawFrames(drawing: Drawing, { blocks, frames }: BuddyStep, grid: Grid): number {
  const y = grid.top + (NEAR_ORDER + 1) * ROW;
  for (const pfn of range(grid.first, Math.min(frames, grid.first + FRAMES))) {
    const [block, box] = [blockAt(blocks, pfn), placeOf(grid, pfn, 0)];
    const look = !block || block.free ? 'empty thin' : lookOf(block);
    drawing.box(`near:${pfn}`, { ...box, y, height: 18 }, { radius: 1, look, pid: block?.pid });
    if (pfn % (grid.pitch > 15 && pfn < 96 ? 1 : 4) === 0)
      drawing.text(`near:${pfn}:number`, String(pfn), box.x + box.width / 2, y + 28, {
        size: 10,
        look: pfn % 4 ? 'faint' : 'strong',
        anchor: 'middle',
      });
  }
  drawing.text('near', 'RAM', grid.left - 6, y + 9, { look: 'strong', anchor: 'end' });
  return y + 40;
}

/** A block of one frame has room for only a letter. */
function drawLetters(drawing: Drawing, { blocks }: BuddyStep, grid: Grid, y: number): number {
  const lettered = blocks
    .filter(({ count: size, pfn }) => size === 1 && pfn - (pfn % FRAMES) === grid.first)
    .map(namesOf)
    .filter((names) => names.length === 3);
  const key = [...new Set(lettered.map(([long, , letter]) => `${letter} is ${long}`))].join('; ');
  if (key && grid.pitch > 14)
    drawing.text('near:letters', `${key}.`, grid.left, y + 4, {
      size: 11,
      look: 'faint',
      room: FRAMES * grid.pitch,
    });
  return y + 18;
}

/** With `chips`, the first frame of as many blocks as that. Otherwise, only how many there are. */
function drawFreeList(
  drawing: Drawing,
  step: BuddyStep,
  grid: Grid,
  order: number,
  chips: number,
): void {
  const [{ y }, x] = [placeOf(grid, grid.first, order), grid.left + FRAMES * grid.pitch + 12];
  const total = step.buddyinfo[order] ?? 0;
  const listed = step.blocks
    .filter((it) => it.free && it.count === 2 ** order && it.pfn - (it.pfn % FRAMES) === grid.first)
    .slice(0, chips);
  for (const [at, { pfn }] of listed.entries())
    drawing.box(
      `list:${order}:${pfn}`,
      { x: x + at * (CHIP + 12), y, width: CHIP + 8, height: BLOCK },
      { look: 'spared unfilled', lines: [{ says: [`at ${pfn}`, String(pfn), ''], size: 11 }] },
    );
  const rest = total - listed.length;
  const says = !chips
    ? number(total)
    : !total
      ? 'empty'
      : listed.length
        ? `+${number(rest)}`
        : [`${number(rest)} out of view`, `${number(rest)} elsewhere`];
  if (rest > 0 || !total)
    drawing.text(`list:${order}`, says, x + listed.length * (CHIP + 12), y + BLOCK / 2, {
      size: 11,
      ...(Array.isArray(says) && { room: LISTS - 20 }),
      look: total ? 'tinted spared strong' : 'faint',
    });
}

/** While a block is being given back, this is the only one that it may join. */
function drawBuddy(drawing: Drawing, { event, blocks }: BuddyStep, grid: Grid): void {
  if (!('order' in event) || 'wanted' in event || event.order >= NEAR_ORDER) return;
  const pfn = event.pfn ^ (2 ** event.order);
  const { x, y, width } = placeOf(grid, pfn, event.order);
  // Under a block that has been cut, the name fits between the lines to its halves.
  const isWhole = blockAt(blocks, pfn)?.count === 2 ** event.order;
  const box = { x: x - 2, y: y - 3, width: width + 4, height: BLOCK + 6 };
  drawing.box('buddy', box, { look: 'warned unfilled', layer: 'inner' });
  drawing.text('buddy:name', 'its buddy', x + width / 2, y + BLOCK + (isWhole ? 11 : 9), {
    anchor: 'middle',
    size: 11,
    look: 'tinted warned strong',
  });
}

export function drawCloseUp(
  drawing: Drawing,
  step: BuddyStep,
  top: number,
  width: number,
  narrow: boolean,
): number {
  const [left, right] = narrow ? [36, 36] : [70, LISTS];
  const grid = { left, top: top + 24, first: step.near, pitch: (width - left - right) / FRAMES };
  const head = { size: 11, look: 'faint' };
  drawing.text('near:sizes', narrow ? 'Size' : 'Block size', left - 6, top + 8, {
    ...head,
    anchor: 'end',
  });
  drawing.text('near:lists', narrow ? 'Free' : 'Free lists', width - right + 10, top + 8, head);
  for (const order of range(NEAR_ORDER + 1)) {
    const { y } = placeOf(grid, grid.first, order);
    const box = { x: MARGIN - 4, y: y - 5, width: width - MARGIN, height: BLOCK + 10 };
    drawing.box(`row:${order}`, box, { look: 'panel bare', layer: 'backdrop' });
    const size = narrow ? String(2 ** order) : count(2 ** order, 'frame');
    drawing.text(`row:${order}:size`, size, left - 6, y + BLOCK / 2, { anchor: 'end' });
    drawFreeList(drawing, step, grid, order, narrow ? 0 : 2);
  }
  drawTree(drawing, step, grid, grid.first, NEAR_ORDER);
  drawBuddy(drawing, step, grid);
  return drawLetters(drawing, step, grid, drawFrames(drawing, step, grid));
}
