// The lessons of an instructor's folder. Under `mmscope serve`, they are kept up to date as they are saved.
import { useSyncExternalStore } from 'react';
import { FOLDER_META, FOLDER_PATH, type LessonCard } from '../../../lib/lesson/index.ts';

const meta = document.querySelector<HTMLMetaElement>(`meta[name="${FOLDER_META}"]`);
export const FOLDER_NAME = meta?.content;

let cards: readonly LessonCard[] | undefined = FOLDER_NAME === undefined ? [] : undefined;
const listeners = new Set<() => void>();

async function refresh(): Promise<void> {
  const response = await fetch(`${FOLDER_PATH}index.json`, { cache: 'no-cache' }).catch(
    () => undefined,
  );
  cards = response?.ok ? await response.json() : (cards ?? []);
  for (const listener of listeners) listener();
}

/** A browser keeps only six connections to a host, so a hidden tab lets go of its own. */
function follow(): void {
  let changes: EventSource | undefined;
  const connect = (): void => {
    changes?.close();
    changes = document.hidden ? undefined : new EventSource(`${FOLDER_PATH}changes`);
    if (changes) changes.onopen = changes.onmessage = refresh;
  };
  document.addEventListener('visibilitychange', connect);
  connect();
}

if (meta) void refresh();
if (meta?.hasAttribute('data-live')) follow();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** A new list after every change in the folder; nothing until the first has arrived. */
export const useFolder = (): readonly LessonCard[] | undefined =>
  useSyncExternalStore(subscribe, () => cards);
