// Which lessons the reader has finished. Without storage, that lasts as long as the page.
import { recallList, remember } from '../ui/storage.ts';

/** A later format takes a key of its own, so that no release overwrites what it cannot read. */
const KEY = 'finished.1';
const sinceLoad = new Set<string>();

export const finishedLessons = (): Set<string> => new Set([...recallList(KEY), ...sinceLoad]);

export function noteFinished(id: string): void {
  sinceLoad.add(id);
  remember(KEY, JSON.stringify([...finishedLessons()]));
}
