// The lessons that come with mmscope. The build reads each file: see vite.config.ts.
import { didYouMean, fail, listOf, quote } from '../problem.ts';
import type { Lesson } from './lesson.ts';

const FILES = import.meta.glob<Lesson>('../../../lessons/*.md', { import: 'default', eager: true });

/** By id, in teaching order. */
export const LESSONS: ReadonlyMap<string, Lesson> = new Map(
  Object.entries(FILES)
    .map(([path, lesson]) => [path.replace(/^.*\/|\.md$/g, ''), lesson] as const)
    .sort(([, a], [, b]) => a.order - b.order),
);

export function findLesson(id: string): Lesson {
  const ids = [...LESSONS.keys()];
  const hint = didYouMean(id, ids) || `; there are ${listOf(ids, 'and')}`;
  return LESSONS.get(id) ?? fail(undefined, `no lesson is named ${quote(id)}${hint}`);
}
