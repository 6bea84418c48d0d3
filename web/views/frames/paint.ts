// The map is one small bitmap with a pixel for each frame, so a zoom only stretches that.
import type { ZoomTransform } from 'd3-zoom';
import { CLASSES } from './classes.ts';
import type { Grid } from './grid.ts';

export interface Colours {
  readonly fill: string;
  readonly ink: string;
}

/** Each colour as the four bytes of a pixel. The canvas does the parsing. */
function pixelsOf(palette: readonly Colours[]): Uint32Array {
  const context = new OffscreenCanvas(palette.length, 1).getContext('2d');
  if (!context) return new Uint32Array(palette.length);
  for (const [index, { fill }] of palette.entries()) {
    context.fillStyle = fill;
    context.fillRect(index, 0, 1, 1);
  }
  return new Uint32Array(context.getImageData(0, 0, palette.length, 1).data.buffer);
}

export function bitmapOf(
  map: Uint8Array,
  { columns, rows }: Grid,
  palette: readonly Colours[],
): OffscreenCanvas {
  const image = new ImageData(columns, rows);
  const [pixels, colours] = [new Uint32Array(image.data.buffer), pixelsOf(palette)];
  for (let pfn = 0; pfn < map.length; pfn++) pixels[pfn] = colours[map[pfn] ?? 0] ?? 0;
  const bitmap = new OffscreenCanvas(columns, rows);
  bitmap.getContext('2d')?.putImageData(image, 0, 0);
  return bitmap;
}

export interface Painting {
  readonly map: Uint8Array;
  readonly grid: Grid;
  readonly palette: readonly Colours[];
  readonly bitmap: OffscreenCanvas;
}

/** Outlines and labels, for the few frames that are in sight when each is large. */
function paintDetail(
  context: CanvasRenderingContext2D,
  { map, grid, palette }: Painting,
  { x, y, k }: ZoomTransform,
): void {
  const side = grid.cell * k;
  const { clientWidth, clientHeight } = context.canvas;
  const [left, top] = [Math.max(0, Math.floor(-x / side)), Math.max(0, Math.floor(-y / side))];
  const right = Math.min(grid.columns, Math.ceil((clientWidth - x) / side));
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.font = '11px "mmscope text", sans-serif';
  context.strokeStyle = '#8886';
  for (let row = top; y + row * side < clientHeight; row++) {
    for (let column = left; column < right && row * grid.columns + column < map.length; column++) {
      const pfn = row * grid.columns + column;
      const [atX, atY, kind] = [x + column * side, y + row * side, map[pfn] ?? 0];
      const numbered = side >= Math.max(30, String(pfn).length * 7);
      context.strokeRect(atX, atY, side, side);
      context.fillStyle = palette[kind]?.ink ?? '';
      context.fillText(
        CLASSES[kind]?.tag ?? '',
        atX + side / 2,
        atY + side / 2 + (numbered ? 7 : 0),
      );
      if (numbered) context.fillText(String(pfn), atX + side / 2, atY + side / 2 - 7);
    }
  }
}

export function paint(canvas: HTMLCanvasElement, painting: Painting, zoom: ZoomTransform): void {
  const context = canvas.getContext('2d');
  if (!context) return;
  const { grid, bitmap } = painting;
  const side = grid.cell * zoom.k;
  const density = canvas.width / canvas.clientWidth;
  context.setTransform(density, 0, 0, density, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  // Several frames to a pixel should blend; several pixels to a frame should stay sharp.
  context.imageSmoothingEnabled = side * density < 1;
  context.drawImage(bitmap, zoom.x, zoom.y, grid.columns * side, grid.rows * side);
  if (side >= 16) paintDetail(context, painting, zoom);
}
