// Which lessons the reader has finished. Without storage, that lasts as long as the tab.
import { recallList, remember } from '../../ui/storage.ts';

/** A later format takes a key of its own, so that no release overwrites what it cannot read. */
const KEY = 'finished.1';

export const finishedLessons = (): Set<string> => new Set(recallList(KEY));

export function noteFinished(id: string): void {
  remember(KEY, JSON.stringify([...finishedLessons().add(id)]));
}
