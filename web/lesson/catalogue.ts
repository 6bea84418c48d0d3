// The lessons that come with the app. The build reads each file: see vite.config.ts.
import type { Lesson } from '../../wasm/src/lesson/lesson.ts';

const FILES = import.meta.glob<Lesson>('../../lessons/*.md', { import: 'default', eager: true });

/** By id, in teaching order. */
export const LESSONS: ReadonlyMap<string, Lesson> = new Map(
  Object.entries(FILES)
    .map(([path, lesson]) => [path.replace(/^.*\/|\.md$/g, ''), lesson] as const)
    .sort(([, a], [, b]) => a.order - b.order),
);
