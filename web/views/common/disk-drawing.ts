// The disk: the swap area and each file as a row of pages, and a page's number on its way there or back.

import { sum } from 'd3-array';
import { count } from '../../../lib/text/index.ts';
import type { FrameRecord } from '../../../wasm/index.ts';
import { bottomOf, type Drawing, described, topOf } from '../../stage/drawing.tsx';
import { type Box, type Node, overlap } from '../../stage/scene.ts';
import { textWidth } from '../../stage/text.ts';
import { joined, row, type Table } from '../../ui/tables/table.ts';
import { type Block, blockKey, type Extent, homeOf } from './disk.ts';

export const DISK_HEIGHT = 78;
const [PAD, BETWEEN, WIDEST] = [8, 14, 64];

export const extentName = ({ file }: Extent): string => (file ? `file “${file}”` : 'swap area');

export function describeBlock({ file }: Extent, { index, value, used, owner, pfn }: Block): string {
  const place = file ? `Page ${index} of ${file}` : `Swap slot ${index}`;
  const holds = !used ? 'is free' : value === undefined ? 'is set aside' : `holds ${value}`;
  return joined(
    ', ',
    `${place} ${holds}`,
    owner && `for ${owner.name}`,
    pfn !== undefined && `and frame ${pfn} has the page too`,
  );
}

function drawBlock(drawing: Drawing, extent: Extent, block: Block, box: Box): void {
  const { index, value, owner } = block;
  const noun = extent.file ? 'page' : 'slot';
  drawing.box(blockKey(extent.file, index), box, {
    radius: 2,
    pid: owner?.pid,
    look: value === undefined ? 'unfilled' : '',
    lines: [
      { says: [`${noun} ${index}`, String(index), ''], size: 9.5, look: 'faint', y: 9 },
      {
        says: [String(value ?? '')],
        size: box.width < 34 ? 12 : 16,
        look: 'value',
        y: owner ? 24 : 28,
      },
      owner && { says: [owner.name, ''], size: 9.5, look: 'mono', y: 39 },
    ],
    ...described(describeBlock(extent, block)),
  });
}

export function drawDisk(
  drawing: Drawing,
  extents: readonly Extent[],
  { x, y, width }: Omit<Box, 'height'>,
): void {
  drawing.box(
    'disk',
    { x, y, width, height: DISK_HEIGHT },
    {
      look: 'panel disk',
      layer: 'backdrop',
      radius: 10,
      lines: [extents.length === 0 && { says: 'not used in this run', look: 'faint' }],
    },
  );
  // A short file is as wide as two pages, for its name.
  const places = extents.map(({ blocks }) => Math.max(2, blocks.length));
  const pitch = Math.min(WIDEST, (width - 2 * PAD - (extents.length - 1) * BETWEEN) / sum(places));
  let left = x + (width - pitch * sum(places) - (extents.length - 1) * BETWEEN + 4) / 2;
  for (const [at, extent] of extents.entries()) {
    const { file, blocks, size } = extent;
    const room = (places[at] ?? 0) * pitch;
    const part =
      blocks.length < size
        ? `${extentName(extent)}: ${count(size, file ? 'page' : 'slot')}, ${blocks.length} drawn`
        : extentName(extent);
    drawing.text(`extent:${file}`, [part, extentName(extent), file || 'swap'], left, y + 68, {
      size: 11.5,
      look: 'strong faint',
      room: room + BETWEEN / 2,
    });
    for (const [place, block] of blocks.entries())
      drawBlock(drawing, extent, block, {
        x: left + place * pitch,
        y: y + 8,
        width: pitch - (pitch > 40 ? 5 : 2),
        height: 47,
      });
    left += room + BETWEEN;
  }
}

/** A read or a write that is under way. The number waits at height `y`, in a lane that has no boxes. */
export function drawTransfer(
  drawing: Drawing,
  frame: FrameRecord,
  inRam: Node,
  y: number,
  labelled: boolean,
): void {
  const onDisk = drawing.find(homeOf(frame) ?? '');
  if (!onDisk || !(frame.locked || frame.writeback)) return;
  const [top, bottom] = [bottomOf(inRam), topOf(onDisk)];
  const [start, end] = frame.locked ? [bottom, top] : [top, bottom];
  const middle = { x: (top.x + bottom.x) / 2, y };
  const points = frame.locked
    ? [start, { x: start.x, y: y + 14 }, { x: end.x, y: y - 14 }, end]
    : [start, { x: start.x, y: y - 14 }, { x: end.x, y: y + 14 }, end];
  drawing.arrow(`transfer:${frame.pfn}`, points, { curve: 'down', look: 'dotted inked' });
  const words = frame.locked ? 'being read' : 'being written';
  const says = labelled
    ? `${frame.locked ? 'reading' : 'writing'} value ${frame.value}`
    : String(frame.value);
  const width = textWidth(says, 12, 'bold') + 16;
  const box = { x: middle.x - width / 2, y: y - 11, width, height: 22 };
  if (drawing.nodes.some((it) => it.layer === 'marker' && overlap(it, box))) return;
  drawing.box(transferKey(frame), box, {
    look: 'token',
    layer: 'marker',
    radius: 11,
    lines: [{ says, look: 'strong' }],
    exit: { x: end.x - middle.x, y: end.y - y + (frame.locked ? -24 : 24) },
    ...described(`The ${frame.value} of frame ${frame.pfn} is ${words}.`),
  });
}

export const transferKey = ({ pfn }: FrameRecord): string => `transfer:${pfn}`;

export function diskTable(extents: readonly Extent[], about: (key: string) => boolean): Table {
  return {
    caption: 'The disk',
    heads: ['Place', 'Holds', 'In RAM too'],
    rows: extents.flatMap(({ file, blocks }) =>
      blocks
        .filter(({ used }) => used)
        .map(({ index, value, owner, pfn }) =>
          row(
            about(blockKey(file, index)),
            file ? `Page ${index} of ${file}` : joined(', ', `Swap slot ${index}`, owner?.name),
            String(value ?? 'nothing yet'),
            pfn === undefined ? 'no' : `in frame ${pfn}`,
          ),
        ),
    ),
    empty: 'It holds nothing.',
  };
}
