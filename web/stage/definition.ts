// What a file in web/views/ says of its view.
import type { View } from '../../lib/lesson/index.ts';
import type { EventName } from '../../lib/timeline/index.ts';
import type { Lens, Picture } from '../engine/picture.ts';
import type { Metrics } from './metrics.ts';
import type { Scene } from './scene.ts';

export interface ViewDefinition {
  /** Its checkbox, and that checkbox's tip. */
  readonly label: string;
  readonly tip: string;
  /** Its own rows of the stage. `minWidth` keeps room for what later steps will add. */
  layOut?(picture: Picture, metrics: Metrics, minWidth: number, views: readonly View[]): Scene;
  /** It adds to the picture of memory, which is therefore drawn with it. */
  readonly needsMemory?: true;
  /** Its rows go above the others', whatever its place in VIEWS. */
  readonly leads?: true;
  /** The room that its rows need, where the page does not settle that. */
  readonly height?: 'short' | 'medium' | 'tall';
  /** What the worker must add to each picture. `happens` tells whether the run has an event. */
  lens?(happens: (event: EventName) => boolean): Partial<Lens>;
  /** Events that would look like nothing happening, unless a view that claims them is on. */
  readonly claims?: RegExp;
  /** For a view that shows nothing of memory: the only events that can be seen in it. */
  readonly seesOnly?: RegExp;
}
