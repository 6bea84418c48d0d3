// RAM to scale, in lines of 2 MiB, and under it how the free memory is shared among the sizes of block.

import { groups, max, range, sum } from 'd3-array';
import { count, frameRange, number } from '../../../lib/text/index.ts';
import { type Drawing, described } from '../../stage/drawing.tsx';
import type { Box } from '../../stage/scene.ts';
import { type Block, type BuddyStep, LINE } from './capture.ts';
import { hueOf, lookOf, MARGIN, namesOf, sizeOf, wordsFor } from './words.ts';

const [HEIGHT, BARS, NAMED] = [24, 52, 48];

const lineKey = (first: number): string => `line:${first}`;

type Part = Block & { readonly whole: number };

/** Those of one line, cut to it. */
const blocksOfLine = (blocks: readonly Block[], first: number): Part[] =>
  blocks.flatMap((it) => {
    const [pfn, end] = [Math.max(it.pfn, first), Math.min(it.pfn + it.count, first + LINE)];
    return pfn < end ? { ...it, pfn, count: end - pfn, whole: it.count } : [];
  });

/** There may be hundreds of runs, so those of one colour are one path. */
function drawLine(drawing: Drawing, blocks: readonly Part[], first: number, box: Box): void {
  const [scale, key] = [box.width / LINE, lineKey(first)];
  const isNamed = (it: Block): boolean =>
    it.count >= NAMED && (it.free || it.huge || it.use === 'driver');
  const free = sum(blocks, (it) => (it.free ? it.count : 0));
  const frames = sum(blocks, (it) => it.count);
  drawing.box(
    key,
    { ...box, width: frames * scale },
    {
      ...{ radius: 0, look: 'muted thin', layer: 'inner' },
      ...described(`${frameRange(first, frames).replace('f', 'F')}: ${number(free)} free`),
    },
  );
  const small = blocks.filter((it) => !it.free && !isNamed(it));
  for (const [colour, runs] of groups(small, (it) => it.pid ?? hueOf(it))) {
    const outline = runs.map(
      ({ pfn, count: length }) =>
        `M${((pfn - first) * scale).toFixed(1)},0v${HEIGHT}h${Math.max(1, length * scale).toFixed(1)}V0z`,
    );
    const [pid, hue] = typeof colour === 'number' ? [colour, ''] : [undefined, colour];
    drawing.path(`${key}:${colour}`, box, outline.join(''), `filled ${hue}`, { pid });
  }
  for (const it of blocks.filter(isNamed))
    drawing.box(
      `large:${it.pfn}`,
      {
        x: box.x + (it.pfn - first) * scale + 1,
        y: box.y + 2,
        width: it.count * scale - 2,
        height: HEIGHT - 4,
      },
      {
        ...{ radius: 2, pid: it.pid, look: lookOf(it), ...described(wordsFor(it)) },
        lines: [
          {
            says: [
              `${namesOf(it)[0]}, ${it.whole > it.count ? 'half of a block of ' : ''}${sizeOf(it.whole)}`,
              ...namesOf(it),
              '',
            ],
            size: 11,
          },
        ],
      },
    );
}

function drawKey(drawing: Drawing, { owners }: BuddyStep, y: number, room: number): void {
  const kinds = [
    ...owners.map(({ pid, name }) => ({
      pid,
      says: [`${name}'s pages`, name],
      look: 'solid thin',
    })),
    { pid: undefined, says: ["the kernel's, or a file's", 'other'], look: 'solid thin muted' },
    { pid: undefined, says: ['free'], look: 'muted thin' },
  ];
  let x = MARGIN;
  for (const [at, { pid, says, look }] of kinds.entries()) {
    const style = { size: 11, look: 'faint', room: room / kinds.length - 28 };
    drawing.box(
      `blocks:key:${pid ?? look}`,
      { x, y: y - 5, width: 10, height: 10 },
      { radius: 0, look, pid },
    );
    x += 28 + drawing.text(`blocks:key:name:${at}`, says, x + 14, y, style).width;
  }
}

/** A bar for each free list, as high as the memory that is on it. */
function drawSizes(
  drawing: Drawing,
  { buddyinfo, event }: BuddyStep,
  top: number,
  left: number,
  room: number,
): number {
  const held = buddyinfo.map((blocks, order) => blocks * 2 ** order);
  const [pitch, base, total] = [room / held.length, top + 52 + BARS, sum(held)];
  const largest = total ? sizeOf(2 ** buddyinfo.findLastIndex(Boolean)) : 'none';
  drawing.text(
    'sizes',
    [
      `${sizeOf(total)} is free. The largest free block is ${largest}.`,
      `${sizeOf(total)} free; largest block ${largest}`,
    ],
    MARGIN,
    top + 8,
    { size: 13, look: 'strong', room },
  );
  drawing.text(
    'sizes:key',
    [
      'The free blocks of each size. A bar is as high as the memory in them.',
      'Free blocks, and as bars, the memory in them',
    ],
    MARGIN,
    top + 25,
    { size: 11, look: 'faint', room },
  );
  for (const [order, frames] of held.entries()) {
    const [x, height] = [
      left + order * pitch,
      frames && Math.max(2, (BARS * frames) / (max(held) ?? 1)),
    ];
    const words = `${count(buddyinfo[order] ?? 0, 'free block')} of ${sizeOf(2 ** order)}`;
    const style = { size: 11, anchor: 'middle', room: pitch } as const;
    const missed = event.kind === 'no_block' && order >= event.wanted;
    if (frames)
      drawing.box(
        `size:${order}`,
        { x: x + 4, y: base - height, width: pitch - 8, height },
        { radius: 1, look: 'spared pale thin', ...described(words) },
      );
    drawing.text(
      `size:${order}:blocks`,
      [`${number(buddyinfo[order] ?? 0)} ×`, ''],
      x + pitch / 2,
      base - height - 8,
      { ...style, look: missed ? 'tinted alarmed strong' : frames ? 'strong' : 'faint' },
    );
    const size = sizeOf(2 ** order);
    drawing.text(
      `size:${order}:name`,
      pitch < 48 ? size.replace(/ (.).*/, '$1') : size,
      x + pitch / 2,
      base + 10,
      { ...style, size: pitch < 40 ? 10 : 11, look: 'faint' },
    );
  }
  drawing.path('sizes:base', { x: left, y: base }, `M0,0h${room}`, 'rule muted');
  return base + 26;
}

export function drawOverview(drawing: Drawing, step: BuddyStep, width: number): number {
  const { span, frames, blocks } = step;
  const [lines, room] = [range(span[0], span[1], LINE), width - 2 * MARGIN];
  const part = span[1] - span[0] < frames ? `${frameRange(span[0], span[1] - span[0])} of ` : '';
  drawing.text(
    'lines',
    [
      `RAM: ${part}${sizeOf(frames)}. Each line is one block of 2 MiB, if all of it is free.`,
      `RAM: ${part}${sizeOf(frames)}, 2 MiB a line`,
      'RAM, 2 MiB a line',
    ],
    MARGIN,
    9,
    { size: 13, look: 'strong', room },
  );
  for (const [at, first] of lines.entries())
    drawLine(drawing, blocksOfLine(blocks, first), first, {
      x: MARGIN,
      y: 24 + at * (HEIGHT + 5),
      width: room,
      height: HEIGHT,
    });
  const y = 24 + lines.length * (HEIGHT + 5);
  drawKey(drawing, step, y + 7, room);
  return drawSizes(drawing, step, y + 26, MARGIN, room);
}
