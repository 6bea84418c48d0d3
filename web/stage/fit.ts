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
const ROOMY_FROM = 480;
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

/** Laying all of a stretch's samples out takes a frame or two, so each is measured only once. */
const measured = new WeakMap<Snapshot, Map<string, Size>>();

/** The room that the samples need. */
export function roomFor(
  samples: readonly Snapshot[],
  pictures: Pictures,
  run: Run,
  range: StepRange,
): Room {
  return (metrics) => {
    const key = `${pictures.map(([name]) => name)} ${range} ${metrics.compact} ${metrics.width}`;
    const sizes = samples.map((sample) => {
      const known = measured.get(sample) ?? new Map<string, Size>();
      const { width, height } =
        known.get(key) ?? compose(pictures, sample, metrics, { minWidth: 0, run, range });
      measured.set(sample, known.set(key, { width, height }));
      return { width, height };
    });
    const most = (side: keyof Size): number => Math.max(0, ...sizes.map((it) => it[side]));
    return { width: most('width'), height: most('height') };
  };
}

const metricsFor = (measures: Metrics, stageWidth: number): Metrics => ({
  ...measures,
  width: Math.max(NARROWEST, Math.min(ROOMY.width, stageWidth - 2 * HALO)),
});

/**
 * Measures the samples as `fitScene` will ask for them, and stops after each. If the roomy layout is
 * too wide only for the machine beside this one, the compact is left to be measured when it is shown.
 */
export function* measureAhead(rooms: readonly Room[], stageWidth: number): Generator<void> {
  for (const measures of stageWidth > ROOMY_FROM ? [ROOMY, COMPACT] : [COMPACT]) {
    let widest = 0;
    for (const room of rooms) {
      widest = Math.max(widest, room(metricsFor(measures, stageWidth)).width);
      yield;
    }
    if (widest * MIN_SCALE < stageWidth - 2 * HALO) return;
  }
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

/** All of a fit that the stage's height has no say in. */
type WidthFit = Omit<Fit, 'scale'>;

/** With `other` beside it, both come out at one scale and in the same words. */
export function fitWidth(
  { run, range, pictures, snapshot, room, size }: Staged,
  other?: Staged,
): WidthFit {
  const width = size.width - 2 * HALO;
  const beside = other?.room ?? room;
  function fitWith(measures: Metrics): WidthFit {
    const metrics = metricsFor(measures, size.width);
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
    return { scene, metrics, widthScale, drawnHeight };
  }
  const roomy = size.width > ROOMY_FROM && fitWith(ROOMY);
  return roomy && roomy.widthScale > MIN_SCALE ? roomy : fitWith(COMPACT);
}

export const fitHeight = (fit: WidthFit, height: number): Fit => ({
  ...fit,
  scale: Math.min(fit.widthScale, Math.max(0.7, height / fit.drawnHeight)),
});

export const fitScene = (side: Staged, other?: Staged): Fit =>
  fitHeight(fitWidth(side, other), side.size.height);
