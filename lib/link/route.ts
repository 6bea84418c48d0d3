// The app's pages, which live in the address's fragment so that any static host can serve them.
import { unpackLink } from './link.ts';
import { EXERCISE_KEYS, FIGURE_KEYS, noticesOn, noticesOnKeys } from './notices.ts';

export interface Destination {
  readonly page:
    | 'front'
    | 'playground'
    | 'lesson'
    | 'benchmarks'
    | 'benchmark'
    | 'exercises'
    | 'marks'
    | 'open'
    | 'traces'
    | 'import'
    | 'glossary'
    | 'timeline'
    | 'unknown';
  /** The lesson's or the benchmark's. */
  readonly id: string;
  /** What follows the `?`. */
  readonly query: string;
}

/** An instructor's file may have spaces or accents in its name. */
function decoded(id: string): string {
  try {
    return decodeURIComponent(id);
  } catch {
    return id;
  }
}

export const PAGES = new Map<string, Destination['page']>([
  ['', 'front'],
  ['lessons', 'front'],
  ['playground', 'playground'],
  ['benchmarks', 'benchmarks'],
  ['exercises', 'exercises'],
  ['marks', 'marks'],
  ['open', 'open'],
  ['traces', 'traces'],
  ['import', 'import'],
  ['glossary', 'glossary'],
  ['timeline', 'timeline'],
]);

export function parseRoute(hash: string): Destination {
  const [, path = '', query = ''] = /^#?\/?([^?]*?)\/?(?:\?(.*))?$/s.exec(hash) ?? [];
  const [, single, id = ''] = /^(lesson|benchmark)s\/(.+)$/.exec(path) ?? [];
  if (single === 'lesson' || single === 'benchmark')
    return { page: single, id: decoded(id), query };
  return { page: PAGES.get(path) ?? 'unknown', id, query };
}

/** A benchmark refuses what it does not know, so only these pages have any. May throw, as `unpackLink`. */
export function noticesOnRoute({ page, query }: Destination): string[] {
  if (page === 'exercises' || page === 'marks') return noticesOnKeys(query, EXERCISE_KEYS);
  if (page !== 'lesson' && page !== 'playground' && page !== 'open') return [];
  return [...noticesOnKeys(query, FIGURE_KEYS), ...noticesOn(unpackLink(query).attributes)];
}
