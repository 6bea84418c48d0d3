// One machine's step as the tables of all its pictures.

import { readingOrder } from '../stage/cursor.ts';
import { ROOMY } from '../stage/metrics.ts';
import type { Picture, TableSource } from '../stage/picture.ts';
import { row, type Table } from '../ui/tables/table.ts';
import { type Side, showing } from './useSide.ts';

/** For a picture with no tables of its own: what a screen reader would say of each shape. */
export function shapeTables(
  caption: string,
  picture: Picture,
  { snapshot, about, run, range }: TableSource<object>,
): Table[] {
  const shapes = readingOrder(
    picture.layOut?.(snapshot, ROOMY, { minWidth: 0, run, range })?.nodes ?? [],
  );
  const rows = shapes.map(({ key, spoken = '' }) => row(about(key), spoken));
  return [{ caption, heads: ['What is shown'], rows, empty: 'Nothing.' }];
}

export function tablesOf(side: Side): Table[] {
  const about = (...keys: string[]): boolean =>
    keys.some((key) => side.emphasis.active.includes(key));
  return side.pictures.flatMap(([name, picture]) => {
    const source = { ...showing(name, side), about };
    return picture.tables?.(source) ?? shapeTables(name, picture, source);
  });
}
