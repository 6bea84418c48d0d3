// How large to draw the stage. One size serves a whole stretch of steps, so the picture holds still.
import type { View } from '../../wasm/src/lesson/lesson.ts';
import type { Picture } from '../engine/picture.ts';
import type { Size } from '../ui/useSize.ts';
import { compose } from './compose.ts';
import { COMPACT, type Metrics, ROOMY } from './metrics.ts';
import type { Scene } from './scene.ts';

const MAX_SCALE = 1.7;
/** Below this the smallest text would be hard to read, so the stage scrolls instead. */
const MIN_SCALE = 0.88;

export interface Fit {
  readonly scene: Scene;
  readonly metrics: Metrics;
  readonly scale: number;
}

/** How many pages are worth asking the worker for. */
export const columnsFor = (width: number): number => Math.max(8, Math.floor((width - 130) / 58));

export function fitScene(
  picture: Picture,
  samples: readonly Picture[],
  views: readonly View[],
  size: Size,
): Fit {
  function sceneWith(metrics: Metrics): Scene {
    const others = samples.map((it) => compose(it, views, metrics));
    const scene = compose(picture, views, metrics, Math.max(0, ...others.map((it) => it.width)));
    return { ...scene, height: Math.max(scene.height, ...others.map((it) => it.height)) };
  }
  const roomy = sceneWith(ROOMY);
  const metrics = size.width / roomy.width >= MIN_SCALE && size.width > 480 ? ROOMY : COMPACT;
  const scene = metrics === ROOMY ? roomy : sceneWith(COMPACT);
  const scale = Math.min(
    MAX_SCALE,
    Math.max(MIN_SCALE, size.width / scene.width),
    Math.max(0.7, size.height / scene.height),
  );
  return { scene, metrics, scale };
}
