// Which of a run's steps the player stops at, and the larger jumps among them.

import { type Pace, VIEWS, type View } from '../../../lib/lesson/index.ts';
import { type Position, stepOf } from '../../../lib/link/index.ts';
import {
  commandAt,
  type EventName,
  eventAt,
  lowerBound,
  type Outline,
} from '../../../lib/timeline/index.ts';
import { EVENT_NAMES } from '../../../wasm/index.ts';
import { definitionOf } from '../../views/index.ts';

/** For each kind of event, whether these views have anything to show of it. */
function visibleIn(views: readonly View[]): boolean[] {
  const shown = views.map(definitionOf);
  const claims = (event: EventName, view: View): boolean | undefined =>
    definitionOf(view).claims?.test(event);
  return EVENT_NAMES.map(
    (event) =>
      (shown.length === 0 || shown.some(({ seesOnly }) => seesOnly?.test(event) ?? true)) &&
      (views.some((view) => claims(event, view)) || !VIEWS.some((view) => claims(event, view))),
  );
}

/** Steps that may come by the thousand, one after another. */
const REPEATING = new Set(
  (['linear_blocked', 'rmap_visit', 'rmap_probe', 'rmap_skip'] as const).map((it) =>
    EVENT_NAMES.indexOf(it),
  ),
);
const [LONG_RUN, STRIDES] = [12, 5];

/** Nobody will step through a long run of them, so it stops at the first two and then in a few strides. */
function isPassedOver(place: number, length: number): boolean {
  const stride = Math.ceil(length / STRIDES);
  return length > LONG_RUN && place > 2 && place < length && place % stride !== 0;
}

/** How to go through the steps of one scenario line; nothing to pass over them. */
export type Treatment = { readonly views: readonly View[]; readonly pace: Pace } | undefined;

export function chooseStops(outline: Outline, treat: (line: number) => Treatment): Uint32Array {
  const { kinds, commandEnds, commandLines } = outline;
  const named = new Set(outline.samples.flatMap(({ name, command }) => (name ? command : [])));
  const known = new Map<readonly View[], boolean[]>();
  const stops = new Uint32Array(kinds.length);
  let length = 1; // the boot
  for (let command = 1; command < commandEnds.length; command++) {
    const treatment = treat(commandLines[command] ?? 0);
    const end = commandEnds[command] ?? 0;
    if (!treatment) continue;
    const next = commandLines[command + 1];
    const goesOn = next !== undefined && treat(next) === treatment;
    if (
      goesOn &&
      (treatment.pace === 'part' || (treatment.pace === 'sample' && !named.has(command)))
    )
      continue;
    const first = treatment.pace === 'step' ? (commandEnds[command - 1] ?? 0) + 1 : end;
    const visible = known.get(treatment.views) ?? visibleIn(treatment.views);
    known.set(treatment.views, visible);
    for (let step = first; step <= end; ) {
      let run = 1;
      while (REPEATING.has(kinds[step] ?? 0) && REPEATING.has(kinds[step + run] ?? 0)) run++;
      for (let place = 1; place <= run; place++, step++)
        if (visible[kinds[step] ?? 0] && !isPassedOver(place, run)) stops[length++] = step;
    }
  }
  return stops.subarray(0, length);
}

/** The stops in a range of steps; or the next one, if it has none. */
export function stopsIn(stops: Uint32Array, [first, last]: readonly [number, number]): Uint32Array {
  const start = lowerBound(stops, first);
  return stops.subarray(start, Math.max(start + 1, lowerBound(stops, last + 1)));
}

/** The last stop at or before a step. */
export function stopIndex(stops: Uint32Array, step: number): number {
  return Math.max(0, lowerBound(stops, step + 1) - 1);
}

/** The first stop from a step on, or else the last. */
export function stopIndexFrom(stops: Uint32Array, step: number): number {
  return Math.min(lowerBound(stops, step), stops.length - 1);
}

/** The step that a position leads to. */
export function stopAt(outline: Outline, stops: Uint32Array, position: Position): number {
  return stops[stopIndexFrom(stops, stepOf(outline, position))] ?? 0;
}

/** The stop that ends the next scenario line, or the one before. */
export function lineJump(
  outline: Outline,
  stops: Uint32Array,
  index: number,
  direction: 1 | -1,
): number {
  if (direction > 0) {
    const next = stops[Math.min(index + 1, stops.length - 1)] ?? 0;
    return stopIndex(stops, outline.commandEnds[commandAt(outline, next)] ?? 0);
  }
  return stopIndex(stops, outline.commandEnds[commandAt(outline, stops[index] ?? 0) - 1] ?? 0);
}

export function nextFault(outline: Outline, stops: Uint32Array, index: number): number | undefined {
  const kind = EVENT_NAMES.indexOf('page_fault');
  let step = outline.kinds.indexOf(kind, (stops[index] ?? 0) + 1);
  for (; step >= 0; step = outline.kinds.indexOf(kind, step + 1)) {
    if (stops[stopIndex(stops, step)] === step) return stopIndex(stops, step);
  }
  return undefined;
}

/** The stops that are page faults, unless they are too many to tell apart on a scrubber. */
export function faultStops(outline: Outline, stops: Uint32Array): number[] {
  if (stops.length > 600) return [];
  return [...stops.keys()].filter((index) => eventAt(outline, stops[index] ?? 0) === 'page_fault');
}
