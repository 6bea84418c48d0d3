// The app's pages, which live in the address's fragment so that any static host can serve them.
import { useEffect, useState } from 'react';

export interface Route {
  readonly page: 'front' | 'playground' | 'lesson' | 'unknown';
  /** The lesson's. */
  readonly id: string;
  /** What follows the `?`. */
  readonly query: string;
  /** Counts the reader's own moves, each of which opens its page afresh. */
  readonly visit: number;
}

function currentRoute(visit: number): Route {
  const [, path = '', query = ''] = /^#?\/?([^?]*?)\/?(?:\?(.*))?$/s.exec(location.hash) ?? [];
  const id = /^lessons\/(.+)$/.exec(path)?.[1] ?? '';
  const pages: Record<string, Route['page']> = {
    '': 'front',
    lessons: 'front',
    playground: 'playground',
  };
  return {
    page: id ? 'lesson' : Object.hasOwn(pages, path) ? (pages[path] ?? 'unknown') : 'unknown',
    id,
    query,
    visit,
  };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(() => currentRoute(0));
  useEffect(() => {
    const listener = (): void => setRoute(({ visit }) => currentRoute(visit + 1));
    addEventListener('hashchange', listener);
    return () => removeEventListener('hashchange', listener);
  }, []);
  return route;
}
