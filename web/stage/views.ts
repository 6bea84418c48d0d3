// Finds each view's definition by its name, and says what a choice of views comes to.
import { VIEWS, type View } from '../../lib/lesson/index.ts';
import type { ViewDefinition } from './definition.ts';

const FILES = import.meta.glob<ViewDefinition>(['../views/*.ts', '!../views/*.tables.ts'], {
  import: 'default',
  eager: true,
});

export function definitionOf(view: View): ViewDefinition {
  const definition = FILES[`../views/${view}.ts`];
  if (!definition) throw new Error(`web/views/${view}.ts is missing`);
  return definition;
}

/** In their order. Memory comes with the views that add to it, and where there is no other picture. */
export function viewsDrawn(views: readonly View[]): View[] {
  const memory =
    views.every((view) => view === 'source') ||
    views.some((view) => definitionOf(view).needsMemory);
  return VIEWS.filter((view) => views.includes(view) || (view === 'memory' && memory));
}

/** The map of all frames and the CPUs' lanes are panels of their own, and need no stage. */
export const showsStage = (views: readonly View[]): boolean =>
  viewsDrawn(views).some((view) => definitionOf(view).layOut);

/** The room that a narrow page should give the stage. */
export function heightOf(views: readonly View[]): NonNullable<ViewDefinition['height']> {
  const [first = 'short', ...others] = viewsDrawn(views).flatMap(
    (view) => definitionOf(view).height ?? [],
  );
  return others.length > 0 ? 'tall' : first;
}
