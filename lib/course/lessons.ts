// Every lesson, whole, for the builds that are one file. The app loads only the one that is open.

import type { Lesson } from '../lesson/index.ts';
import { pickLesson } from './cards.ts';

const FILES = import.meta.glob<Lesson>('../../lessons/*.md', { import: 'default', eager: true });

export const findLesson = (id: string): Lesson => pickLesson(FILES, id);
