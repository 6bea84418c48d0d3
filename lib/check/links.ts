// Holds a lesson's `needs` and its links into the app to what exists.

import type { ReadLesson } from '../lesson/index.ts';
import { everyNode, placeOf } from '../lesson/index.ts';
import { noticesOnRoute, PAGES, parseRoute } from '../link/index.ts';
import { didYouMean, InputError, type Problem, quote } from '../text/index.ts';

/** The ids that a link may name. */
export interface Known {
  readonly lesson: readonly string[];
  readonly benchmark: readonly string[];
}

function unknownId(noun: keyof Known, id: string, known: Known): string[] {
  if (known[noun].includes(id)) return [];
  return [`no ${noun} is named ${quote(id)}${didYouMean(id, known[noun])}`];
}

function faultsOf(url: string, known: Known): string[] {
  const route = parseRoute(url);
  const { page, id } = route;
  if (page === 'unknown') {
    const [path = ''] = url.slice(2).split(/[/?]/);
    return [`the app has no page ${quote(url)}${didYouMean(path, PAGES.keys())}`];
  }
  try {
    const own = page === 'lesson' || page === 'benchmark' ? unknownId(page, id, known) : [];
    return [...own, ...noticesOnRoute(route)];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [error.message];
  }
}

export function brokenLinks({ nodes, needs }: ReadLesson, known: Known): Problem[] {
  const ofNeeds = needs.flatMap(({ id, place }) =>
    unknownId('lesson', id, known).map((message) => ({ place, message })),
  );
  const ofLinks = everyNode(nodes).flatMap((node) =>
    node.type === 'link' && node.url.startsWith('#/')
      ? faultsOf(node.url, known).map((message) => ({ place: placeOf(node), message }))
      : [],
  );
  return [...ofNeeds, ...ofLinks];
}
