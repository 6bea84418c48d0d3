// What the reader has finished, and where they were last. Without storage, that lasts as long as the tab.
import { runOf } from '../../../lib/course/index.ts';
import { fieldsIn, forget, keysFrom, recall, recallList, remember } from '../../ui/storage.ts';
import { BY_NUMBER, BY_WORDS } from '../lesson/predictions.ts';
import { CHALLENGES } from '../lesson/solved.ts';

/** A later format takes a key of its own, so that no release overwrites what it cannot read. */
const [FINISHED, PLACE] = ['finished.1', 'place.1'];
/** Without this, the list is from before there were sequels, when an id stood for its whole file. */
const COUNTS_SEQUELS = 'finished.sequels';
const ALL = ['finished.', PLACE, BY_WORDS, BY_NUMBER, CHALLENGES];

export function finishedLessons(): Set<string> {
  const ids = recallList(FINISHED);
  return new Set(recall(COUNTS_SEQUELS) ? ids : [...ids, ...ids.flatMap(runOf)]);
}

export function noteFinished(id: string): void {
  remember(FINISHED, JSON.stringify([...finishedLessons().add(id)]));
  remember(COUNTS_SEQUELS, 'yes');
}

/** `query` is what follows the lesson's id in its address. */
export function notePlace(id: string, query: string): void {
  const place = JSON.stringify({ id, query });
  if (place !== recall(PLACE)) remember(PLACE, place);
}

export function lastPlace(): { id: string; query: string } | undefined {
  const { id, query } = fieldsIn(recall(PLACE));
  return typeof id === 'string' && typeof query === 'string' ? { id, query } : undefined;
}

export const hasProgress = (): boolean => ALL.flatMap(keysFrom).length > 0;

export function clearProgress(): void {
  for (const key of ALL.flatMap(keysFrom)) forget(key);
}
