// Every view's tables. Only this file names them, so they load when the reader asks for tables.
import type { View } from '../../lib/lesson/index.ts';
import { nameOf, readingOrder } from '../stage/cursor.ts';
import type { ViewDefinition } from '../stage/definition.ts';
import { emphasise } from '../stage/emphasis.ts';
import { ROOMY } from '../stage/metrics.ts';
import { definitionOf, viewsDrawn } from '../stage/views.ts';
import { row, type Subject, type Table } from './table.ts';

const FILES = import.meta.glob<(subject: Subject) => Table[]>('../views/*.tables.ts', {
  import: 'default',
  eager: true,
});

/** For a view with no tables of its own: what a screen reader would say of each box. */
export function boxTables({ label, layOut }: ViewDefinition, { picture, about }: Subject): Table[] {
  const boxes = readingOrder(layOut?.(picture, ROOMY, 0, []).nodes ?? []);
  const rows = boxes.map((box) => row(about(box.key), nameOf(box) ?? ''));
  return layOut ? [{ caption: label, heads: ['What is shown'], rows, empty: 'Nothing.' }] : [];
}

export function tablesOf(views: readonly View[], machine: Omit<Subject, 'about'>): Table[] {
  const { active } = emphasise(machine.picture);
  const about = (...keys: string[]): boolean => keys.some((key) => active.includes(key));
  const makerOf = (view: View): ((subject: Subject) => Table[]) =>
    FILES[`../views/${view}.tables.ts`] ?? ((subject) => boxTables(definitionOf(view), subject));
  // Two views may draw the same picture.
  const makers = new Set(viewsDrawn(views).map(makerOf));
  return [...makers].flatMap((make) => make({ ...machine, about }));
}
