// The reader's scenarios in storage: the present one, and those that it has displaced.
import { recall, recallList, remember, unsaved } from '../ui/storage.ts';
import { EXAMPLES } from './examples.ts';

const PRESENT = 'playground';
/** A later format takes a key of its own, so that no release overwrites what it cannot read. */
const EARLIER = 'playground.earlier.1';
const MAX_EARLIER = 20;
/** In characters. The rest of the browser's five million are left for homework. */
const MAX_EARLIER_LENGTH = 1_000_000;

const isWorthKeeping = (text: string): boolean =>
  text.trim() !== '' && !EXAMPLES.some((example) => example.text === text);

export const recallDraft = (): string | undefined => recall(PRESENT);

/** The newest first. */
export function ownScenarios(): string[] {
  return [...new Set([recallDraft() ?? '', ...recallList(EARLIER)])].filter(isWorthKeeping);
}

/** Keeps a scenario that is about to be replaced. The oldest make room. */
export function setAside(text: string): void {
  if (!isWorthKeeping(text)) return;
  let length = 0;
  const kept = [...new Set([text, ...recallList(EARLIER)])].filter((it, index) => {
    length += it.length;
    return index === 0 || (index < MAX_EARLIER && length <= MAX_EARLIER_LENGTH);
  });
  remember(EARLIER, JSON.stringify(kept));
}

/** `text` is an edit of `before`. Returns whether it will outlast this tab. */
export function rememberDraft(text: string, before: string): boolean {
  // They differ if this editor was opened by a link, or if another tab has saved since.
  const stored = recallDraft() ?? '';
  if (stored !== before && stored !== text) setAside(stored);
  // While storage has no room for what was set aside, its only lasting copy must not be replaced.
  const waiting = unsaved.get(EARLIER);
  if (waiting === undefined || remember(EARLIER, waiting)) return remember(PRESENT, text);
  unsaved.set(PRESENT, text);
  return false;
}
