// How large to draw the stage. One size serves a whole stretch of steps, so the picture holds still.

import type { Run } from '../engine/engine.ts';
import type { Snapshot } from '../engine/snapshot.ts';
import type { Size } from '../ui/useSize.ts';
import { compose } from './compose.ts';
import { COMPACT, type Metrics, ROOMY } from './metrics.ts';
import type { Pictures, StepRange } from './picture.ts';
import type { Scene } from './scene.ts';

const MAX_SCALE = 1.7;
/** Below this the smallest text would be hard to read, so the stage scrolls instead. */
const MIN_SCALE = 0.88;
/** But a little smaller is better than a picture that only just fails to fit. */
const SQUEEZED = 0.76;

const NARROWEST = 340;
/** Kept free at each side, for the halo of a shape at the edge. */
const HALO = 3;

export interface Fit {
  readonly scene: Scene;
  readonly metrics: Metrics;
  readonly scale: number;
  /** The scale that the width alone allows, and the height to be scaled: a neighbour's, if greater. */
  readonly widthScale: number;
  readonly drawnHeight: number;
}

export type Room = (metrics: Metrics) => Size;

/** How many pages are worth asking the worker for. */
export const columnsFor = (width: number): number => Math.max(8, Math.floor((width - 130) / 58));

/** The room that the samples need. Laying them all out again at each step would take a frame or two. */
export function roomFor(
  samples: readonly Snapshot[],
  pictures: Pictures,
  run: Run,
  range: StepRange,
): Room {
  const known = new Map<string, Size>();
  function measure(metrics: Metrics): Size {
    const scenes = samples.map((it) => compose(pictures, it, metrics, { minWidth: 0, run, range }));
    const most = (side: keyof Size): number => Math.max(0, ...scenes.map((it) => it[side]));
    return { width: most('width'), height: most('height') };
  }
  return (metrics) => {
    const key = `${metrics.compact} ${metrics.width}`;
    const room = known.get(key) ?? measure(metrics);
    known.set(key, room);
    return room;
  };
}

/** One machine's part of a figure. */
export interface Staged {
  readonly run: Run;
  readonly range: StepRange;
  readonly pictures: Pictures;
  readonly snapshot: Snapshot;
  readonly room: Room;
  readonly size: Size;
}

/** With `other` beside it, both come out at one scale and in the same words. */
export function fitScene(
  { run, range, pictures, snapshot, room, size }: Staged,
  other?: Staged,
): Fit {
  const width = size.width - 2 * HALO;
  const beside = other?.room ?? room;
  function fitWith(measures: Metrics): Fit {
    const metrics = { ...measures, width: Math.max(NARROWEST, Math.min(ROOMY.width, width)) };
    const own = room(metrics);
    const composed = compose(pictures, snapshot, metrics, {
      minWidth: own.width,
      run,
      range,
      beside: other,
    });
    const scene = { ...composed, height: Math.max(composed.height, own.height) };
    const across = width / Math.max(scene.width, beside(metrics).width);
    const drawnHeight = Math.max(scene.height, beside(metrics).height);
    const widthScale = across < SQUEEZED ? MIN_SCALE : Math.min(MAX_SCALE, across);
    const scale = Math.min(widthScale, Math.max(0.7, size.height / drawnHeight));
    return { scene, metrics, scale, widthScale, drawnHeight };
  }
  const roomy = size.width > 480 && fitWith(ROOMY);
  return roomy && roomy.widthScale > MIN_SCALE ? roomy : fitWith(COMPACT);
}
