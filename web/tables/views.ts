// Every view's tables. Only this file names them, so they load when the reader asks for tables.
import type { View } from '../../wasm/src/lesson/lesson.ts';
import { emphasise } from '../stage/emphasis.ts';
import { viewsDrawn } from '../stage/views.ts';
import type { Subject, Table } from './table.ts';

const FILES = import.meta.glob<(subject: Subject) => Table[]>('../views/*.tables.ts', {
  import: 'default',
  eager: true,
});

export function tablesOf(views: readonly View[], machine: Omit<Subject, 'about'>): Table[] {
  const { active } = emphasise(machine.picture);
  const about = (...keys: string[]): boolean => keys.some((key) => active.includes(key));
  // Two views may draw the same picture.
  const makers = new Set(viewsDrawn(views).map((view) => FILES[`../views/${view}.tables.ts`]));
  return [...makers].flatMap((make) => make?.({ ...machine, about }) ?? []);
}
