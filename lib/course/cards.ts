// What a list shows of each lesson that comes with mmscope. The build reads each file: see vite.config.ts.

import type { LessonCard } from '../lesson/index.ts';
import { refuseName } from '../text/index.ts';
import { lessonsOf, TRACKS } from './tracks.ts';

/** Each file's own card, and then those of its sequels. */
const FILES = Object.values(
  import.meta.glob<LessonCard[]>('../../lessons/*.md', {
    query: '?cards',
    import: 'default',
    eager: true,
  }),
);

export const findCard = (id: string | undefined): LessonCard | undefined =>
  FILES.flat().find((it) => it.id === id);

/** In teaching order. */
export const COURSE: readonly LessonCard[] = TRACKS.flatMap(lessonsOf).flatMap(
  (id) => findCard(id) ?? [],
);

export const lessonTitle = (id: string | undefined): string | undefined => findCard(id)?.title;

/** The ids of the lessons in the same file, from the first. */
export const runOf = (id: string): string[] =>
  FILES.find((cards) => cards.some((it) => it.id === id))?.map((it) => it.id) ?? [];

/** Looks among what a glob of the lessons gave, whether or not that has loaded them. */
export function pickLesson<T>(files: Readonly<Record<string, T>>, id: string): T {
  const ids = COURSE.map((it) => it.id);
  const found = Object.entries(files).find(([path]) =>
    path.endsWith(`/lessons/${runOf(id)[0]}.md`),
  );
  return found?.[1] ?? refuseName(id, ids, 'lesson');
}
