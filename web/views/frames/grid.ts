// Where each frame lies on the map: in rows, like the words of a page.
import type { Size } from '../../ui/useSize.ts';

export interface Grid {
  readonly frames: number;
  readonly columns: number;
  readonly rows: number;
  /** A frame's side in pixels, before any zoom. It may be less than one. */
  readonly cell: number;
}

const LARGEST_CELL = 44;

/** The largest squares with which all the frames fit. */
export function gridFor(frames: number, { width, height }: Size): Grid {
  const ideal = Math.min(LARGEST_CELL, Math.sqrt((width * height) / frames));
  let columns = Math.max(1, Math.ceil(width / ideal));
  while (Math.ceil(frames / columns) * (width / columns) > height && columns < frames) columns++;
  return { frames, columns, rows: Math.ceil(frames / columns), cell: width / columns };
}

export function frameAt({ frames, columns, cell }: Grid, x: number, y: number): number | undefined {
  const [column, row] = [Math.floor(x / cell), Math.floor(y / cell)];
  const pfn = row * columns + column;
  return column >= 0 && column < columns && row >= 0 && pfn < frames ? pfn : undefined;
}
