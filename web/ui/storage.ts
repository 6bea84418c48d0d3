// The browser's storage, where there is one. What it refuses goes into the tab's entry in the
// history, which outlives a reload even where storage is blocked.
import { useSyncExternalStore } from 'react';

const IN_HISTORY = 'mmscopeUnsaved';

/** What the browser would not store, since its storage is blocked or full. */
const unsaved = new Map<string, string>(history.state?.[IN_HISTORY]);
const listeners = new Set<() => void>();

/** In an embed the entry is the host page's, so whatever else it holds must stay. */
export function carryUnsaved(): void {
  const state: unknown = history.state ?? {};
  if (Object.getPrototypeOf(state) !== Object.prototype) return;
  if (unsaved.size === 0 && !(IN_HISTORY in (state as object))) return;
  try {
    history.replaceState({ ...(state as object), [IN_HISTORY]: [...unsaved] }, '');
  } catch {
    // A browser may refuse a large state, or too many changes. The page has said what is at risk.
  }
}

export function recallLasting(key: string): string | undefined {
  try {
    return localStorage.getItem(`mmscope.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export const recall = (key: string): string | undefined => unsaved.get(key) ?? recallLasting(key);

function changed(): void {
  carryUnsaved();
  for (const listener of listeners) listener();
}

/** Keeps a value for this tab alone, and leaves the stored one as it is. */
export function rememberInTab(key: string, value: string): void {
  unsaved.set(key, value);
  changed();
}

/** Returns whether the value will outlast this tab. */
export function remember(key: string, value: string): boolean {
  try {
    localStorage.setItem(`mmscope.${key}`, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  changed();
  return isLasting(key);
}

/** The keys that start so. */
export function keysFrom(start: string): string[] {
  const keys = [...unsaved.keys()];
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith('mmscope.')) keys.push(key.slice('mmscope.'.length));
  } catch {
    // Storage is blocked, so the tab has all that there is.
  }
  return keys.filter((key) => key.startsWith(start));
}

export function forget(key: string): void {
  unsaved.delete(key);
  if (recallLasting(key) !== undefined) localStorage.removeItem(`mmscope.${key}`);
  changed();
}

export const isLasting = (key: string): boolean => !unsaved.has(key);

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  addEventListener('storage', listener);
  return () => {
    listeners.delete(listener);
    removeEventListener('storage', listener);
  };
}

/** What is stored now, whichever tab put it there. */
export const useStored = (key: string): string | undefined =>
  useSyncExternalStore(subscribe, () => recall(key));

/** Whatever is not JSON counts as nothing. */
export function parseStored(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? '');
  } catch {
    return undefined;
  }
}

export function recallList(key: string): string[] {
  const list = parseStored(recall(key));
  return Array.isArray(list) ? list.filter((it) => typeof it === 'string') : [];
}

/** The fields of a stored object, which may have been damaged. */
export function fieldsIn(text: string | undefined): Record<string, unknown> {
  const stored = parseStored(text);
  return typeof stored === 'object' && stored ? { ...stored } : {};
}
