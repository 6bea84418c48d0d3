// A flat page table as a field of frames, nearly all wasted, beside the few tables of a tree.

import { bytes, count, hex, number } from '../../../lib/text/index.ts';
import { PAGE_SIZE, type TableRecord } from '../../../wasm/index.ts';
import { bottomOf, Drawing, described, topOf } from '../../stage/drawing.tsx';
import { isNarrow, type Metrics } from '../../stage/metrics.ts';
import type { Box, Point, Scene } from '../../stage/scene.ts';
import type { LevelsStep, Tree } from './capture.ts';

const SQUARES = 1024;
const HEADING = 44;
const SIZE = Number(PAGE_SIZE);

export const tableKey = (pfn: number): string => `level:table:${pfn}`;
const leavesOf = ({ tables, entries }: Tree): TableRecord[] =>
  tables.filter(({ level }) => level === entries.length - 1);

function drawHeading(
  drawing: Drawing,
  key: string,
  { x, y }: Point,
  title: string,
  frames: number,
): void {
  drawing.text(`${key}:title`, title, x, y + 10, { size: 13, look: 'faint' });
  const size = `${count(frames, 'frame')} = ${bytes(frames * SIZE)}`;
  drawing.text(`${key}:size`, size, x, y + 29, {
    size: 16,
    look: 'strong',
    spoken: `${title}: ${size}`,
  });
}

/** Returns its height. */
function drawFlat(
  drawing: Drawing,
  tree: Tree,
  { x, y, width }: Omit<Box, 'height'>,
  columns: number,
): number {
  drawHeading(drawing, 'flat', { x, y }, 'With one flat table', tree.flatFrames);
  const pitch = width / columns;
  const placeOf = (square: number): Point => ({
    x: (square % columns) * pitch,
    y: Math.floor(square / columns) * pitch,
  });
  const side = pitch - 1.5;
  const field = Array.from({ length: SQUARES }, (_, square) => {
    const at = placeOf(square);
    return `M${at.x},${at.y}h${side}v${side}h${-side}z`;
  });
  drawing.path('flat:field', { x, y: y + HEADING }, field.join(''), 'wasted', { layer: 'inner' });
  const used = leavesOf(tree).map(({ address }) =>
    Math.floor((Number(address) / 2 ** tree.addressBits) * SQUARES),
  );
  for (const square of new Set(used)) {
    const at = placeOf(square);
    const box = { x: x + at.x - 1, y: y + HEADING + at.y - 1, width: side + 2, height: side + 2 };
    drawing.box(`flat:${square}`, box, { pid: tree.pid, look: 'solid', radius: 1 });
  }
  const bottom = y + HEADING + (SQUARES / columns) * pitch;
  const each = tree.flatFrames / SQUARES;
  const style = { size: 11, look: 'faint', room: width };
  drawing.text(
    'flat:key',
    `Each square is ${each === 1 ? 'one frame' : `${number(each)} frames`} of PTEs.`,
    x,
    bottom + 10,
    style,
  );
  drawing.text('flat:waste', 'Grey: all of its PTEs are empty.', x, bottom + 25, style);
  return bottom + 36 - y;
}

function drawTable(drawing: Drawing, tree: Tree, table: TableRecord, box: Box): void {
  const leaf = table.level === tree.entries.length - 1;
  const name = table.level === 0 ? ['top table', 'top'] : leaf ? ['page table', 'PTEs'] : ['table'];
  const used = `${number(table.used)} of ${number(tree.entries[table.level] ?? 0)}`;
  drawing.box(tableKey(table.pfn), box, {
    radius: 2,
    ...(leaf ? { pid: tree.pid, look: 'solid' } : { look: 'inked' }),
    lines: [
      { says: name, size: 11.5, look: 'strong' },
      { says: [`${used} used`, used, `${table.used} used`], size: 10.5 },
      leaf && box.height > 44 && { says: [hex(table.address), ''], size: 9.5, look: 'mono' },
    ],
    ...described(
      `The ${name[0]} for the addresses from ${hex(table.address)}: ${used} entries are used.`,
    ),
  });
}

/** Returns its height. */
function drawTree(
  drawing: Drawing,
  tree: Tree,
  { x, y, width }: Omit<Box, 'height'>,
  tall: number,
): number {
  const depth = tree.entries.length;
  drawHeading(
    drawing,
    'tree',
    { x, y },
    `${tree.process}'s tables, in ${depth} levels`,
    tree.frames,
  );
  const pitch = tall / depth;
  const room = Math.floor(width / 62);
  const above: (Box | undefined)[] = [];
  const rows = tree.entries.map((_, level) => tree.tables.filter((it) => it.level === level));
  for (const table of tree.tables) {
    const row = rows[table.level] ?? [];
    const [place, parent] = [row.indexOf(table), above[table.level - 1]];
    above[table.level] = undefined;
    if (place >= room) continue;
    const step = Math.min(104, width / Math.min(room, row.length));
    const height = depth > 2 ? 34 : table.level === 0 ? 40 : 54;
    const box = {
      x: x + place * step,
      y: y + HEADING + table.level * pitch,
      width: step - 6,
      height,
    };
    drawTable(drawing, tree, table, box);
    if (parent)
      drawing.arrow(`level:to:${table.pfn}`, [bottomOf(parent), topOf(box)], {
        curve: 'down',
        look: 'inked',
      });
    above[table.level] = box;
  }
  const bottom = y + HEADING + tall;
  const cut = rows.some((row) => row.length > room);
  const note = cut ? 'Only the first tables are drawn.' : 'A table is made only when it is needed.';
  drawing.text('tree:key', note, x, bottom + 10, { size: 11, look: 'faint', room: width });
  return bottom + 22 - y;
}

export function layOutLevels({ tree }: LevelsStep, metrics: Metrics): Scene {
  const drawing = new Drawing();
  const width = Math.min(metrics.width, 700);
  if (!tree) {
    drawing.text('levels:none', 'There is no process yet.', width / 2, 40, {
      look: 'faint',
      anchor: 'middle',
    });
    return drawing.scene(width, 80);
  }
  if (isNarrow(metrics)) {
    const flat = drawFlat(drawing, tree, { x: 6, y: 0, width: width - 12 }, 64);
    const tall = tree.entries.length > 2 ? 210 : 150;
    return drawing.scene(
      width,
      flat + drawTree(drawing, tree, { x: 6, y: flat, width: width - 12 }, tall),
    );
  }
  const side = Math.min(256, width * 0.42);
  drawTree(drawing, tree, { x: side + 40, y: 0, width: width - side - 44 }, side);
  return drawing.scene(width, drawFlat(drawing, tree, { x: 4, y: 0, width: side }, 32));
}
