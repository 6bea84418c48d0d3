// RAM as squares, with a fence round the part that each cgroup may use.
import { pairs, range, sum } from 'd3-array';
import { bytes, count, number } from '../../../lib/text/index.ts';
import { type Cgroup, PAGE_SIZE } from '../../../wasm/index.ts';
import { GLOSSARY } from '../../narration/glossary.ts';
import { type Drawing, described } from '../../stage/drawing.tsx';
import type { Box, Point } from '../../stage/scene.ts';
import type { ReclaimStep } from './capture.ts';

const SIZE = Number(PAGE_SIZE);
const [PAD, TITLE, MOST_GROUPS, MOST_SQUARES] = [10, 28, 3, 144];

const KINDS = {
  tables: { words: ['page table', 'table', 'T'], look: 'muted pale' },
  anon: { words: ['anonymous', 'anon', 'A'], look: 'inked solid' },
  dirty: { words: ['dirty cache', 'dirty', 'D'], look: 'warned pale' },
  cache: { words: ['page cache', 'cache', 'C'], look: 'inked pale' },
  kernel: { words: ["kernel's own", 'kernel', 'K'], look: 'muted pale' },
  free: { words: ['free'], look: 'empty' },
  room: { words: ['room'], look: 'muted unfilled bare' },
} as const;
type Kind = keyof typeof KINDS;
/** In frames. */
type Contents = Partial<Record<Kind, number>>;

export const fenceKey = (id: number): string => `fence:${id}`;
export const framesOf = (bytesOf: number): number => Math.floor(bytesOf / SIZE);

export function contentsOf({ figures, id }: Cgroup): Contents {
  const { memory_current: current, pagetables, file, file_dirty: dirty } = figures;
  const listed =
    figures.active_anon +
    figures.inactive_anon +
    figures.active_file +
    figures.inactive_file +
    figures.unevictable;
  const anon = id > 0 ? current - pagetables - file : Math.max(0, listed - file);
  return {
    tables: framesOf(pagetables),
    anon: framesOf(anon),
    dirty: framesOf(dirty),
    cache: framesOf(file - dirty),
    kernel: framesOf(Math.max(0, current - pagetables - file - anon)),
  };
}

export const contentsInWords = (contents: Contents): string =>
  Object.entries(contents)
    .filter(([, frames]) => frames > 0)
    .map(([kind, frames]) => `${KINDS[kind as Kind].words[0]} ${number(frames)}`)
    .join(', ') || 'nothing';

/** `cgroup web: 12 of 16 frames`, in several lengths. */
export function fenceTitle({
  name,
  figures: { memory_current: current, memory_max: max },
}: Cgroup): string[] {
  const [used, most] = [number(framesOf(current)), number(framesOf(max))];
  const full = current >= max ? ': full' : '';
  return [
    `cgroup ${name}: memory.current is ${used} frames, memory.max is ${most}${full}`,
    `cgroup ${name}: ${used} of ${most} frames${full}`,
    `${name}: ${used} of ${most}`,
  ];
}

/** A line with posts, so that it is told from a mere box. `notch` is cut from its lower right corner. */
export function drawFence(
  drawing: Drawing,
  key: string,
  group: Cgroup,
  box: Box,
  notch: Point = { x: 0, y: 0 },
): void {
  const { x, y, width, height } = box;
  const tone = group.figures.memory_current >= group.figures.memory_max ? 'alarmed' : 'inked';
  const [inX, inY] = [width - notch.x, height - notch.y];
  const corners: [number, number][] = [
    [0, 0],
    [width, 0],
    [width, inY],
    [inX, inY],
    [inX, height],
    [0, height],
    [0, 0],
  ];
  const posts = pairs(corners).flatMap(([[x0, y0], [x1, y1]]) => {
    const gaps = Math.round(Math.hypot(x1 - x0, y1 - y0) / 16);
    return range(1, gaps).map((at) =>
      y0 === y1
        ? `M${x0 + ((x1 - x0) * at) / gaps},${y0 - 3}v6`
        : `M${x0 - 3},${y0 + ((y1 - y0) * at) / gaps}h6`,
    );
  });
  drawing.box(key, box, {
    look: `${tone} unfilled bare`,
    layer: 'backdrop',
    radius: 2,
    ...described(
      `${fenceTitle(group)[0]}. Frames charged to it: ${contentsInWords(contentsOf(group))}.`,
    ),
  });
  drawing.path(
    `${key}:posts`,
    { x, y },
    `M${corners.join('L')}Z${posts.join('')}`,
    `rule ${tone}`,
    { layer: 'outer' },
  );
}

interface Grid {
  /** Frames in one square. */
  readonly unit: number;
  readonly columns: number;
  readonly pitch: number;
  readonly tall: number;
}

const rowsOf = (frames: number, { unit, columns }: Grid): number =>
  Math.max(1, Math.ceil(frames / unit / columns));

function drawSquares(
  drawing: Drawing,
  key: string,
  contents: Contents,
  x: number,
  y: number,
  grid: Grid,
): void {
  const { unit, columns, pitch, tall } = grid;
  let [frames, place] = [0, 0];
  for (const [kind, own] of Object.entries(contents)) {
    const { words, look } = KINDS[kind as Kind];
    frames += own;
    for (let nth = 0; place < Math.round(frames / unit); place++, nth++)
      drawing.box(
        `${key}:${kind === 'free' || kind === 'room' ? `${kind}:${place}` : `${kind}:${nth}`}`,
        {
          x: x + (place % columns) * pitch,
          y: y + Math.floor(place / columns) * tall,
          width: pitch - 3,
          height: tall - 3,
        },
        {
          radius: 2,
          look,
          lines: [
            {
              says: [...words.slice(-2), ''],
              size: pitch < 42 ? 9 : 10,
              ...((kind === 'free' || kind === 'room') && { look: 'faint' }),
            },
          ],
        },
      );
  }
}

function gridFor(frames: number, width: number): Grid {
  let unit = 1;
  while (frames / unit > MOST_SQUARES) unit *= 2;
  const narrowest = frames <= 64 ? 35 : 17;
  const columns = [32, 16].find((it) => width / it >= narrowest) ?? 8;
  return { unit, columns, pitch: width / columns, tall: frames <= 64 ? 32 : 22 };
}

function drawMembers(
  drawing: Drawing,
  step: ReclaimStep,
  id: number,
  right: number,
  y: number,
  left: number,
): void {
  let x = right;
  for (const { pid, name } of step.scores.filter(({ cgroup }) => cgroup === id).toReversed()) {
    const says = [name, ''];
    x -=
      drawing.text(`member:${pid}`, says, x, y, {
        size: 13,
        look: 'title',
        pid,
        anchor: 'end',
        room: x - left,
      }).width + 10;
  }
}

/** Returns its height. */
export function drawFences(
  drawing: Drawing,
  step: ReclaimStep,
  { x, y, width }: Omit<Box, 'height'>,
): number {
  const { zone, counters, groups } = step;
  const shown = groups
    .slice(1)
    .filter(({ id }, at) => at < MOST_GROUPS - 1 || id === Math.max(step.group, MOST_GROUPS));
  const [left, inner] = [x + 2 * PAD, width - 4 * PAD];
  const grid = gridFor(zone.frames, inner + 3);
  const title = (key: string, id: number, says: string[], top: number): void => {
    const { width: used } = drawing.text(key, says, left, top + 15, {
      look: 'strong',
      room: inner * 0.72,
      tip: GLOSSARY.cgroup,
    });
    drawMembers(drawing, step, id, left + inner, top + 15, left + used + 10);
  };
  let top = y + TITLE;
  for (const group of shown) {
    const { memory_current: current, memory_max: max } = group.figures;
    const frames = Math.min(framesOf(max), zone.frames);
    // Nothing is set aside for a cgroup, so this is no frame yet, and the free ones lie outside.
    const room = Math.max(0, frames - framesOf(current));
    const height = TITLE + rowsOf(frames, grid) * grid.tall + 6;
    // Blank space inside a fence would look like room.
    const spare = rowsOf(frames, grid) * grid.columns - Math.max(1, Math.round(frames / grid.unit));
    const notch = spare > 0 ? { x: spare * grid.pitch, y: grid.tall } : undefined;
    drawFence(
      drawing,
      fenceKey(group.id),
      group,
      { x: x + PAD, y: top, width: width - 2 * PAD, height },
      notch,
    );
    title(`${fenceKey(group.id)}:title`, group.id, fenceTitle(group), top);
    drawSquares(
      drawing,
      fenceKey(group.id),
      { ...contentsOf(group), room },
      left,
      top + TITLE,
      grid,
    );
    top += height + 12;
  }
  const rest = groups.filter((it) => !shown.includes(it)).map(contentsOf);
  const outside: Contents = Object.fromEntries(
    Object.keys(KINDS).map((kind) => [kind, sum(rest, (it) => it[kind as Kind])]),
  );
  // The zero page is the kernel's too, and charged to nobody.
  Object.assign(outside, {
    kernel: (outside.kernel ?? 0) + 1,
    free: counters.nr_free_pages,
  });
  title(
    'outside',
    0,
    shown.length > 0 ? ['The rest of RAM'] : ['No cgroup has been made'],
    top - 8,
  );
  drawSquares(drawing, 'outside', outside, left, top + TITLE - 8, grid);
  const height = top + TITLE + rowsOf(sum(Object.values(outside)), grid) * grid.tall + 16 - y;
  const each = grid.unit === 1 ? 'a frame' : bytes(grid.unit * SIZE);
  const free = `RAM: ${number(counters.nr_free_pages)} of ${count(zone.frames, 'frame')} are free.`;
  drawing.box(
    'all-ram',
    { x, y, width, height },
    {
      look: 'panel',
      layer: 'backdrop',
      radius: 10,
      ...described(`${free} Outside the fences: ${contentsInWords(outside)}.`),
    },
  );
  drawing.text('all-ram:title', [`${free} A square is ${each}.`, free], x + PAD, y + 13, {
    look: 'strong faint',
    room: width - 2 * PAD,
  });
  const [table, anon, cache] = grid.pitch < 30 ? ['T', 'A', 'C'] : ['table', 'anon', 'cache'];
  const key = `${table}: page table. ${anon}: anonymous page. ${cache}: page cache.`;
  drawing.text(
    'all-ram:key',
    [`${key} room: it may take that many more.`, key, ''],
    left,
    y + height - 13,
    {
      size: 10.5,
      look: 'faint',
      room: inner + PAD,
    },
  );
  return height;
}
