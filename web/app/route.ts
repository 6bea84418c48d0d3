// The app's pages, which live in the address's fragment so that any static host can serve them.
import { useEffect, useState } from 'react';
import { restoreUnsaved, rewriteEntry, scenarioInEntry } from './entry.ts';

export interface Route {
  readonly page:
    | 'front'
    | 'playground'
    | 'lesson'
    | 'benchmarks'
    | 'benchmark'
    | 'exercises'
    | 'open'
    | 'traces'
    | 'glossary'
    | 'timeline'
    | 'unknown';
  /** The lesson's or the benchmark's. */
  readonly id: string;
  /** What follows the `?`. */
  readonly query: string;
  /** Counts the reader's own moves, each of which opens its page afresh. */
  readonly visit: number;
}

/** An instructor's file may have spaces or accents in its name. */
function decoded(id: string): string {
  try {
    return decodeURIComponent(id);
  } catch {
    return id;
  }
}

const PAGES = new Map<string, Route['page']>([
  ['', 'front'],
  ['lessons', 'front'],
  ['playground', 'playground'],
  ['benchmarks', 'benchmarks'],
  ['exercises', 'exercises'],
  ['open', 'open'],
  ['traces', 'traces'],
  ['glossary', 'glossary'],
  ['timeline', 'timeline'],
]);

export function parseRoute(hash: string): Omit<Route, 'visit'> {
  const [, path = '', query = ''] = /^#?\/?([^?]*?)\/?(?:\?(.*))?$/s.exec(hash) ?? [];
  const [, single, id = ''] = /^(lesson|benchmark)s\/(.+)$/.exec(path) ?? [];
  if (single === 'lesson' || single === 'benchmark')
    return { page: single, id: decoded(id), query };
  return { page: PAGES.get(path) ?? 'unknown', id, query };
}

function currentRoute(visit: number): Route {
  const route = { ...parseRoute(location.hash), visit };
  const scenario = scenarioInEntry();
  if (scenario === undefined) return route;
  return { ...route, query: `${route.query}&${new URLSearchParams({ scenario })}` };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(() => {
    restoreUnsaved();
    return currentRoute(0);
  });
  useEffect(() => {
    function follow(): void {
      rewriteEntry(location.hash, scenarioInEntry()); // what is unsaved comes along to this entry
      setRoute(({ visit }) => currentRoute(visit + 1));
    }
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return route;
}
