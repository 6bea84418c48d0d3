// The heap as a strip that wraps like lines of text: malloc's chunks above, and the kernel's pages below them.

import { range, sum } from 'd3-array';
import { bytes, count, hex } from '../../../lib/text/index.ts';
import { type ChunkRecord, type ChunkState, type Heap, PAGE_SIZE } from '../../../wasm/index.ts';
import { type BoxStyle, Drawing, described } from '../../stage/drawing.tsx';
import { isNarrow, type Metrics } from '../../stage/metrics.ts';
import type { Scene } from '../../stage/scene.ts';
import type { HeapStep } from './capture.ts';

const [MARGIN, CHUNK, TILE, LINE] = [6, 34, 13, 60];
const PAGE = Number(PAGE_SIZE);
/** A full bar is the most that malloc has ever held, so a bar never grows as memory goes back; and at least this. */
const LEAST_FULL = 576 * 1024;

export const chunkKey = (address: bigint): string => `chunk:${address}`;
export const TOP = 'chunk:top';

export const STATES: Record<ChunkState, string> = {
  used: 'in use',
  mapped: 'in use, in a mapping of its own',
  tcache: 'free, in the tcache',
  fast: 'free, in a fast bin',
  unsorted: 'free',
  binned: 'free',
  top: 'not handed out yet',
};

export function nameOf({ state, name, count: many }: ChunkRecord): string {
  if (state === 'top') return 'the top';
  if (state !== 'used' && state !== 'mapped') return 'free';
  return many > 1 ? count(many, 'block') : name || "malloc's own";
}

export const topOf = ({ top, end }: Heap): ChunkRecord => ({
  address: top,
  size: Number(end - top),
  state: 'top',
  name: '',
  count: 1,
});

function styleOf(chunk: ChunkRecord, pid: number, detail = bytes(chunk.size)): BoxStyle {
  const { state, address, size } = chunk;
  const [name, used] = [nameOf(chunk), state === 'used' || state === 'mapped'];
  return {
    ...{ radius: 2, pid: used ? pid : undefined },
    look: used ? 'solid thin' : state === 'top' ? 'empty thin' : 'pale warned thin',
    lines: [
      { says: [name, ''], size: 12, look: 'strong' },
      { says: [detail, bytes(size), ''], size: 10 },
    ],
    facts: () => ({
      title: name,
      rows: [
        ['Address', hex(address)],
        ['Size', count(size, 'byte')],
        ['State', STATES[state]],
      ],
    }),
    ...described(`${name}: ${bytes(size)}, ${STATES[state]}`),
  };
}

interface Strip {
  readonly left: number;
  readonly top: number;
  /** Tiles in a line, and the width of each. */
  readonly columns: number;
  readonly pitch: number;
  readonly lineBytes: number;
}

/** Where a byte of the heap is drawn. */
const placeOf = (
  { left, top, columns, pitch, lineBytes }: Strip,
  offset: number,
  line = Math.floor(offset / lineBytes),
): [x: number, y: number] => [
  left + (offset / lineBytes - line) * columns * pitch,
  top + line * LINE,
];

/** One that runs over the end of a line goes on in the next. Its longest piece has its key and its name. */
function drawChunk(
  drawing: Drawing,
  strip: Strip,
  chunk: ChunkRecord,
  offset: number,
  pid: number,
): void {
  const { lineBytes } = strip;
  const [key, end] = [chunk.state === 'top' ? TOP : chunkKey(chunk.address), offset + chunk.size];
  const pieces = range(Math.floor(offset / lineBytes), Math.ceil(end / lineBytes)).map((line) => {
    const [[x, y], [right]] = [
      placeOf(strip, Math.max(offset, line * lineBytes), line),
      placeOf(strip, Math.min(end, (line + 1) * lineBytes), line),
    ];
    return { x, y, width: Math.max(1, right - x - 2), height: CHUNK };
  });
  const longest = pieces.reduce(
    (most, it) => (it.width > most.width + 1 ? it : most),
    pieces[0] ?? { x: 0, y: 0, width: 0, height: 0 },
  );
  const style = styleOf(chunk, pid);
  for (const [at, piece] of pieces.entries())
    if (piece === longest) drawing.box(key, piece, style);
    else
      drawing.box(`${key}:${at}`, piece, {
        radius: 2,
        pid: style.pid,
        look: style.look ?? '',
        standsFor: key,
        lines: [
          {
            says: [piece.y < longest.y ? `${nameOf(chunk)} …` : `… ${nameOf(chunk)}`, ''],
            size: 11,
          },
        ],
      });
}

function drawStrip(
  drawing: Drawing,
  { resident, tile }: HeapStep,
  heap: Heap,
  strip: Strip,
  pid: number,
): number {
  for (const chunk of [...heap.chunks, topOf(heap)])
    drawChunk(drawing, strip, chunk, Number(chunk.address - heap.start), pid);
  for (const [at, rss] of resident.entries()) {
    const [x, y] = placeOf(strip, at * tile * PAGE);
    const look =
      rss === 0 ? 'empty thin' : rss < tile * PAGE ? 'pale inked thin' : 'solid inked thin';
    drawing.box(
      `heap:page:${at * tile}`,
      { x, y: y + CHUNK + 4, width: strip.pitch - 2, height: TILE },
      { look, radius: 2 },
    );
  }
  const lines = Math.max(1, Math.ceil(resident.length / strip.columns));
  const [x, y] = placeOf(strip, resident.length * tile * PAGE, lines - 1);
  drawing.path(
    'heap:break',
    { x: x + 1, y: y - 3 },
    `M0,0v${CHUNK + TILE + 10}`,
    'rule heavy alarmed',
  );
  drawing.text(
    'heap:break:name',
    'the break: the heap ends here',
    Math.max(x + 3, strip.left + 160),
    y + CHUNK + TILE + 16,
    { size: 11, look: 'tinted alarmed', anchor: 'end' },
  );
  const label = { size: 11, look: 'faint', anchor: 'end' } as const;
  if (strip.left > MARGIN) {
    drawing.text('heap:chunks', 'chunks', strip.left - 6, strip.top + CHUNK / 2, label);
    drawing.text('heap:pages', 'pages', strip.left - 6, strip.top + CHUNK + 4 + TILE / 2, label);
  }
  return strip.top + lines * LINE + 18;
}

/** Small chunks would be hairlines above, so those around the step are drawn again, each as wide as the next. */
function drawCloseUp(
  drawing: Drawing,
  { near, heap }: HeapStep,
  top: number,
  left: number,
  width: number,
  pid: number,
): number {
  const last = near.at(-1);
  if (!heap || !last) return top;
  const row = last.address + BigInt(last.size) === heap.top ? [...near, topOf(heap)] : near;
  const pitch = Math.min(96, width / row.length);
  drawing.text('heap:near', 'Close up, and not to scale', left, top + 7, {
    size: 11,
    look: 'faint',
  });
  for (const [at, chunk] of row.entries())
    drawing.box(
      `near:${chunkKey(chunk.address)}`,
      { x: left + at * pitch, y: top + 21, width: pitch - 2, height: CHUNK },
      styleOf(chunk, pid),
    );
  return top + 21 + CHUNK + 8;
}

function drawMapped(
  drawing: Drawing,
  { mapped }: HeapStep,
  top: number,
  left: number,
  width: number,
  pid: number,
): number {
  if (mapped.length === 0) return top;
  const pitch = (width + 4) / mapped.length;
  drawing.text(
    'heap:mapped',
    [
      'Far from the heap, each in a mapping of its own. Not to scale.',
      'In mappings of their own. Not to scale.',
    ],
    left,
    top + 7,
    {
      size: 11,
      look: 'faint',
      room: width,
    },
  );
  for (const [at, chunk] of mapped.entries())
    drawing.box(
      chunkKey(chunk.address),
      { x: left + at * pitch, y: top + 21, width: pitch - 6, height: CHUNK },
      styleOf(chunk, pid, `${bytes(chunk.size)}, ${bytes(chunk.rss)} in RAM`),
    );
  return top + 21 + CHUNK + 8;
}

/** What the program holds, against what the kernel has given it. */
function drawTotals(
  drawing: Drawing,
  { resident, mapped }: HeapStep,
  heap: Heap,
  width: number,
  pid: number,
): number {
  const rows = [
    ['In use', heap.used + heap.mapped, { pid, look: 'solid thin' }],
    ['In RAM', sum(resident) + sum(mapped, ({ rss }) => rss), { look: 'solid inked thin' }],
  ] as const;
  const scale = (width - 130) / Math.max(LEAST_FULL, heap.peak);
  for (const [at, [name, size, style]] of rows.entries()) {
    const [y, length] = [24 + 17 * at, Math.max(1, size * scale)];
    drawing.text(`heap:total:${at}`, name, MARGIN, y + 6, { look: 'strong' });
    drawing.box(
      `heap:total:${at}:bar`,
      { x: 56, y, width: length, height: 12 },
      { radius: 1, ...style },
    );
    drawing.text(`heap:total:${at}:size`, bytes(size), 62 + length, y + 6, { look: 'strong' });
  }
  return 64;
}

/** malloc's first chunk is too thin to hold its name, which therefore stands above it. */
function drawOwnChunk(
  drawing: Drawing,
  { chunks: [first] }: Heap,
  left: number,
  top: number,
): number {
  if (first?.state !== 'used' || first.name || first.count > 1) return top;
  drawing.path('heap:own:tick', { x: left + 1, y: top }, 'M5,5H0v11', 'rule');
  drawing.text('heap:own', `${nameOf(first)} chunk: ${bytes(first.size)}`, left + 9, top + 5, {
    size: 11,
  });
  return top + 18;
}

export function layOutHeap(step: HeapStep, metrics: Metrics): Scene {
  const { process, heap, tile } = step;
  const [drawing, narrow] = [new Drawing(), isNarrow(metrics)];
  const [width, pid] = [Math.min(metrics.width, 680), process?.pid ?? 0];
  drawing.text('heap', process ? `${process.name}'s heap` : 'The heap', MARGIN, 9, {
    size: 14,
    look: 'title',
    pid: process?.pid,
    room: width - 2 * MARGIN,
  });
  if (!heap || heap.end === heap.start) {
    drawing.text('heap:none', 'malloc has not asked the kernel for one yet.', MARGIN, 34, {
      look: 'faint',
    });
    return drawing.scene(width, 50);
  }
  const [left, columns] = [narrow ? MARGIN : 56, narrow && step.resident.length <= 96 ? 16 : 24];
  const room = width - left - MARGIN;
  let y = drawTotals(drawing, step, heap, width, pid);
  const each = tile > 1 ? count(tile, 'page') : 'a page';
  drawing.text(
    'heap:key',
    [
      `The heap runs on from line to line. Each tile is ${each}: solid has a frame, and dashed has none.`,
      `A tile is ${each}. Dashed ones have no frame.`,
    ],
    left,
    y + 5,
    { size: 11, look: 'faint', room },
  );
  y = drawOwnChunk(drawing, heap, left, y + 18);
  y = drawStrip(
    drawing,
    step,
    heap,
    { left, top: y, columns, pitch: room / columns, lineBytes: columns * tile * PAGE },
    pid,
  );
  y = drawCloseUp(drawing, step, y, left, room, pid);
  return drawing.scene(width, drawMapped(drawing, step, y, left, room, pid));
}
