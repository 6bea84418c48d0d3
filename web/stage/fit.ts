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

/** The room that the samples need. Laying them all out again at each step would take a frame or two. */
export function roomFor(
  samples: readonly Picture[],
  views: readonly View[],
): (metrics: Metrics) => Size {
  const known = new Map<Metrics, Size>();
  function measure(metrics: Metrics): Size {
    const scenes = samples.map((it) => compose(it, views, metrics));
    const most = (side: keyof Size): number => Math.max(0, ...scenes.map((it) => it[side]));
    return { width: most('width'), height: most('height') };
  }
  return (metrics) => {
    const room = known.get(metrics) ?? measure(metrics);
    known.set(metrics, room);
    return room;
  };
}

export function fitScene(
  picture: Picture,
  room: (metrics: Metrics) => Size,
  views: readonly View[],
  size: Size,
): Fit {
  function sceneWith(metrics: Metrics): Scene {
    const { width, height } = room(metrics);
    const scene = compose(picture, views, metrics, width);
    return { ...scene, height: Math.max(scene.height, height) };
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
