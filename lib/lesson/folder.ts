// What `mmscope serve FOLDER`, `mmscope site FOLDER` and the app agree on.
import type { Episode } from './lesson.ts';
import type { Passage } from './passages.ts';

/** The `<meta>` by which the app knows that there is a folder. It holds the folder's name. */
export const FOLDER_META = 'mmscope-folder';
/** Beside the app: `index.json`, each lesson as `ID.md`, and if the `<meta>` has `data-live`, `changes` (server-sent events). */
export const FOLDER_PATH = 'folder/';

/** What a list shows of a lesson. */
export type LessonCard = Pick<
  Episode,
  'title' | 'question' | 'summary' | 'reading' | 'minutes' | 'era'
> & {
  readonly id: string;
  /** Of an instructor's. */
  readonly unit?: string | undefined;
  readonly passages?: readonly Passage[];
};

export function cardOf(id: string, episode: Episode): LessonCard {
  const { title, question, summary, reading, minutes, era } = episode;
  return { id: episode.id ?? id, title, question, summary, reading, minutes, era };
}
