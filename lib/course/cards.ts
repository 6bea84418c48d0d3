// What a list shows of each lesson that comes with mmscope. The build reads each file: see vite.config.ts.

import type { LessonCard } from '../lesson/index.ts';
import { refuseName } from '../text/index.ts';

const FILES = import.meta.glob<Omit<LessonCard, 'id'>>('../../lessons/*.md', {
  query: '?card',
  import: 'default',
  eager: true,
});

/** In teaching order. */
export const COURSE: readonly LessonCard[] = Object.entries(FILES)
  .map(([path, card]) => ({ ...card, id: path.replace(/^.*\/|\.md$/g, '') }))
  .sort((a, b) => a.order - b.order);

export const lessonTitle = (id: string | undefined): string | undefined =>
  COURSE.find((it) => it.id === id)?.title;

/** Looks among what a glob of the lessons gave, whether or not that has loaded them. */
export function pickLesson<T>(files: Readonly<Record<string, T>>, id: string): T {
  const ids = COURSE.map((it) => it.id);
  const found = Object.entries(files).find(([path]) => path.endsWith(`/lessons/${id}.md`));
  return found?.[1] ?? refuseName(id, ids, 'lesson');
}
