// The reader's scenarios in storage: the present one, and those that it has displaced.
import { upgradeText } from '../../../lib/link/index.ts';
import { isLasting, recall, recallList, remember, rememberInTab } from '../../ui/storage.ts';
import { EXAMPLES } from './examples.ts';

const PRESENT = 'playground';
/** Another layout takes a key of its own, so that no release overwrites what it cannot read. */
const EARLIER = 'playground.earlier.1';

/** Missing in format 1: see lib/link/upgrade.ts. */
const FORMAT = 'playground.format';

const isWorthKeeping = (text: string): boolean =>
  text.trim() !== '' && !EXAMPLES.some((example) => example.text === text);

/** Once for each browser. It marks the format only when the texts have safely been stored in it. */
function upgradeDrafts(): void {
  if (recall(FORMAT)) return;
  const [present, earlier] = [recall(PRESENT), recallList(EARLIER)];
  const [text, texts] = [present && upgradeText(present), earlier.map((it) => upgradeText(it))];
  const stored = [
    !text || text === present || remember(PRESENT, text),
    texts.every((it, at) => it === earlier[at]) || rememberEarlier(texts),
  ];
  (stored.every(Boolean) ? remember : rememberInTab)(FORMAT, '2');
}

export function recallDraft(): string | undefined {
  upgradeDrafts();
  return recall(PRESENT);
}

/** The newest first. */
export function ownScenarios(): string[] {
  return [...new Set([recallDraft() ?? '', ...recallList(EARLIER)])].filter(isWorthKeeping);
}

const rememberEarlier = (texts: readonly string[]): boolean =>
  remember(EARLIER, JSON.stringify([...new Set(texts)]));

/** Keeps a scenario that is about to be replaced, until the reader deletes it. */
export function setAside(text: string): void {
  if (isWorthKeeping(text)) rememberEarlier([text, ...recallList(EARLIER)]);
}

export function forget(text: string): void {
  const earlier = recallList(EARLIER);
  if (earlier.includes(text)) rememberEarlier(earlier.filter((it) => it !== text));
}

/** `text` is an edit of `before`. Returns whether it will outlast this tab. */
export function rememberDraft(text: string, before: string): boolean {
  // They differ if this editor was opened by a link, or if another tab has saved since.
  const stored = recallDraft() ?? '';
  if (stored !== before && stored !== text) setAside(stored);
  // While storage has no room for what was set aside, its only lasting copy must not be replaced.
  if (isLasting(EARLIER) || rememberEarlier(recallList(EARLIER))) return remember(PRESENT, text);
  rememberInTab(PRESENT, text);
  return false;
}
