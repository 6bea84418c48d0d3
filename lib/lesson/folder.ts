// What `mmscope serve FOLDER` and the app agree on.
import type { Lesson } from './lesson.ts';

/** The `<meta>` by which the app knows that there is a folder. It holds the folder's name. */
export const FOLDER_META = 'mmscope-folder';
/** Beside the app: `index.json`, `changes` (server-sent events), and each lesson as `ID.md`. */
export const FOLDER_PATH = 'folder/';

export type LessonCard = Pick<
  Lesson,
  'title' | 'summary' | 'order' | 'unit' | 'minutes' | 'era'
> & {
  readonly id: string;
};
