// Gets a stretch of a run ready before the reader comes to it, so that its first step costs no more
// than another. All that it does is fill caches, so a stretch that it has not reached still shows.

import type { View } from '../../lib/lesson/index.ts';
import { wholeCommands } from '../../lib/timeline/index.ts';
import { cacheFor, sampledSteps } from '../engine/cache.ts';
import type { Run } from '../engine/engine.ts';
import { columnsFor, measureAhead, type Room, roomFor } from '../stage/fit.ts';
import { giveWay } from '../ui/give-way.ts';
import { definitionOf, viewsDrawn } from '../views/index.ts';
import { loadPictures } from '../views/load.ts';
import { adoptStyles } from './usePictures.ts';

export interface Stretch {
  readonly views: readonly View[];
  readonly first: number;
  readonly last: number;
}

/** A reply is unpacked on the page's own thread, and a step may have to wait behind it in the worker. */
const BATCH = 12;

export async function prepare(
  run: Run,
  { views, first, last }: Stretch,
  stops: Uint32Array,
  width: number,
  area: Element | null,
  signal: AbortSignal,
): Promise<void> {
  const pictures = await loadPictures(views);
  await giveWay();
  adoptStyles(pictures, area);
  for (const [, picture] of pictures) picture.prefetch?.(views);
  const light = viewsDrawn(views).filter((view) => !definitionOf(view).heavy);
  const cache = cacheFor(run, { views: light, columns: columnsFor(width) });
  const range = wholeCommands(run.outline, [first, last]);
  const steps = sampledSteps(run, first, last, stops);
  const rooms: Room[] = [];
  for (let done = 0; done < steps.length && !signal.aborted; done += BATCH)
    for (const sample of await cache.fetch(steps.slice(done, done + BATCH)))
      rooms.push(roomFor([sample], pictures, run, range));
  await giveWay();
  for (const _ of measureAhead(rooms, width)) {
    await giveWay();
    if (signal.aborted) return;
  }
}
