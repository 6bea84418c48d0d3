// Where the parts of the walk go: a column for each level, or on a phone, a row for each.

import { range } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import { isNarrow, type Metrics } from '../../stage/metrics.ts';
import type { Box, Point } from '../../stage/scene.ts';

/** A piece of the address, and the table or the frame in which it chooses a place. */
export interface Column {
  readonly bits: Box;
  readonly table: Box;
  /** The left end of the table's title. */
  readonly title: Point;
}

export interface Places {
  readonly narrow: boolean;
  readonly width: number;
  readonly rowHeight: number;
  readonly tlb: Box;
  readonly register: Box;
  /** The last is the frame's. */
  readonly columns: readonly Column[];
  /** Where the tables end. */
  readonly bottom: number;
}

export const MARGIN = 8;
/** From the last level up. The offset has its own. */
export const LEVEL_HUES = ['hue-0', 'hue-2', 'hue-5', 'hue-3', 'hue-4'];

function inColumns(levels: number, width: number, height: number): Places {
  const left = width < 640 ? 62 : 96;
  const between = width < 640 && levels > 2 ? 17 : 36;
  // The offset has a third more bits than an index.
  const each = Math.min(160, (width - left - 18 - levels * between) / (levels + 1.3));
  const columns = range(levels + 1).map((at) => {
    const x = left + (at * (width - left - 18 - each * 1.3)) / levels;
    const column = at < levels ? each : each * 1.3;
    return {
      bits: { x, y: 76, width: column, height: 26 },
      title: { x: x + 2, y: 147 },
      table: { x, y: 174, width: column, height },
    };
  });
  return {
    narrow: false,
    width,
    rowHeight: 22,
    tlb: { x: width - 18 - 176, y: 6, width: 176, height: 42 },
    register: { x: 2, y: 166, width: width < 640 ? 44 : 66, height: 34 },
    columns,
    bottom: 184 + height,
  };
}

function inRows(levels: number, width: number): Places {
  const [top, pitch, left] = [84, 57, 168];
  const columns = range(levels + 1).map((at) => ({
    title: { x: MARGIN, y: top + at * pitch + 4 },
    bits: { x: MARGIN, y: top + at * pitch + 14, width: 104, height: 20 },
    table: { x: left, y: top + at * pitch, width: width - left - 30, height: 48 },
  }));
  return {
    narrow: true,
    width,
    rowHeight: 16,
    tlb: { x: width - 152, y: 4, width: 148, height: 40 },
    register: { x: left, y: 50, width: 112, height: 20 },
    columns,
    bottom: top + (levels + 1) * pitch,
  };
}

export const placesFor = (levels: number, metrics: Metrics, teaching: boolean): Places =>
  isNarrow(metrics)
    ? inRows(levels, metrics.width)
    : inColumns(
        levels,
        teaching ? Math.min(metrics.width, 460 + 90 * levels) : metrics.width,
        teaching ? 110 : 170,
      );

/** A row of a table that has `size` of them, about as far down as it really is. */
export function rowIn(
  { table }: Column,
  height: number,
  size: number,
  chosen: number,
  index = chosen,
): Box {
  const [first, last] = [table.y, table.y + table.height - height];
  const inner = scaleLinear([1, Math.max(2, size - 2)], [first + height, last - height]);
  const y = chosen === 0 ? first : chosen === size - 1 ? last : inner(chosen);
  return { ...table, y: y + (index - chosen) * height, height };
}
