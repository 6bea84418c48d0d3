// A lesson's text is fetched when it is opened, so that a longer course does not slow the first page.
import { pickLesson } from '../../../lib/course/index.ts';
import type { Lesson } from '../../../lib/lesson/index.ts';
import { refuseUnfetched } from '../../engine/failure.ts';
import { Fetched, useFetched } from '../../ui/onDemand.tsx';

const FILES = import.meta.glob<Lesson>('../../../lessons/*.md', { import: 'default' });
const LESSONS = Object.fromEntries(
  Object.entries(FILES).map(([path, load]) => [path, new Fetched(load)]),
);

export const useLesson = (id: string): Lesson | undefined => useFetched(pickLesson(LESSONS, id));

export const fetchLesson = (id: string): Promise<Lesson> =>
  pickLesson(FILES, id)().catch(refuseUnfetched);
