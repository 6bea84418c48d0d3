// What an element's `link` asks for: an address of the app, its fragment, or just `name=value&…`.
import {
  type Attributes,
  FIGURE_KEYS,
  noticesOnKeys,
  parseRoute,
  readLink,
} from '../../lib/link/index.ts';
import { linkedIn } from '../pages/exercises/links.ts';

export function followLink(link: string): { attributes: Attributes; notices: string[] } {
  const fragment = link.trim().replace(/^.*#/s, '');
  const { page, id, query } = parseRoute(/^[/?]/.test(fragment) ? fragment : `?${fragment}`);
  // Its query holds the benchmark's parameters, which it checks itself.
  if (page === 'benchmark')
    return { attributes: { benchmark: query ? `${id}?${query}` : id }, notices: [] };
  const isExercises = page === 'exercises';
  return {
    attributes: {
      ...(page === 'lesson' && { lesson: id }),
      ...readLink(query),
      ...(isExercises && { exercises: linkedIn(query).kinds ?? 'all' }),
    },
    notices: noticesOnKeys(query, isExercises ? [...FIGURE_KEYS, 'kinds'] : FIGURE_KEYS),
  };
}
