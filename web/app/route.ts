// The app's pages, which live in the address's fragment so that any static host can serve them.
import { useSyncExternalStore } from 'react';

export type Route =
  | { readonly page: 'front' | 'playground' | 'unknown' }
  | { readonly page: 'lesson'; readonly id: string };

export function parseRoute(hash: string): Route {
  const path = hash.replace(/^#?\/?|\/$/g, '');
  if (path === '' || path === 'lessons') return { page: 'front' };
  if (path === 'playground') return { page: 'playground' };
  const id = /^lessons\/(.+)$/.exec(path)?.[1];
  return id ? { page: 'lesson', id } : { page: 'unknown' };
}

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export const useRoute = (): Route =>
  parseRoute(useSyncExternalStore(subscribe, () => location.hash));
