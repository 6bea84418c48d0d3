// Follows the reader from page to page.
import { useEffect, useState } from 'react';
import { type Destination, parseRoute } from '../../lib/link/index.ts';
import { rewriteEntry, scenarioInEntry } from '../ui/history-entry.ts';

export interface Route extends Destination {
  /** Counts the reader's own moves, each of which opens its page afresh. */
  readonly visit: number;
}

function currentRoute(visit: number): Route {
  const route = { ...parseRoute(location.hash), visit };
  const scenario = scenarioInEntry();
  if (scenario === undefined) return route;
  return { ...route, query: `${route.query}&${new URLSearchParams({ scenario })}` };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(() => currentRoute(0));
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
