// From the player's place to something that the stage can draw.
import { useMemo } from 'react';
import type { View } from '../../lib/lesson/index.ts';
import type { EventName } from '../../lib/timeline/index.ts';
import { EVENT_NAMES } from '../../wasm/index.ts';
import type { Run } from '../engine/engine.ts';
import type { Lens, Picture } from '../engine/picture.ts';
import { usePicture, useSamples } from '../engine/usePictures.ts';
import type { Player } from '../player/usePlayer.ts';
import { columnsFor, type Fit, fitScene, type Room, roomFor } from '../stage/fit.ts';
import { definitionOf, showsStage } from '../stage/views.ts';
import type { Size } from '../ui/useSize.ts';

/** A hidden stage has no size, but its pictures are still needed for the sentence. */
const NOMINAL: Size = { width: 800, height: 400 };

export interface SceneRequest {
  readonly run: Run;
  readonly player: Player;
  readonly views: readonly View[];
  /** The steps over which the picture should keep its size. By default, all. */
  readonly stretch?: readonly [first: number, last: number] | undefined;
  /** It is one of two, whose boxes take their heights from their pictures. */
  readonly paired?: boolean;
  /** The room of the picture beside this one. */
  readonly beside?: Room | undefined;
}

function lensFor(views: readonly View[], kinds: Uint8Array, columns: number): Lens {
  const happens = (event: EventName): boolean => kinds.includes(EVENT_NAMES.indexOf(event));
  // The zero page is there from the start in a run that will use it, and otherwise never.
  const plain: Lens = { columns, kernelFrames: false, zeroPage: happens('zero_page_mapped') };
  return Object.assign(plain, ...views.map((view) => definitionOf(view).lens?.(happens)));
}

export function useScene(
  { run, player, views, stretch, paired, beside }: SceneRequest,
  measured: Size | undefined,
  { pin, pinFirst }: Pick<Lens, 'pin' | 'pinFirst'> = {},
): { picture: Picture; index: number; fit: Fit; room: Room } | undefined {
  const { kinds } = run.outline;
  const size = measured ?? (showsStage(views) ? undefined : NOMINAL);
  const columns = columnsFor(size?.width ?? 0);
  // A new lens means fetching every picture again, so it is made only when a view changes.
  const shown = views.join(' ');
  const steady = useMemo(() => shown.split(' ') as View[], [shown]);
  const lens = useMemo(() => lensFor(steady, kinds, columns), [steady, kinds, columns]);
  const pinned = useMemo(() => ({ ...lens, pin, pinFirst }), [lens, pin, pinFirst]);
  const [first, last] = stretch ?? [0, kinds.length - 1];
  const samples = useSamples(run, first, last, lens, paired ? player.stops : undefined);
  const latest = usePicture(run, player.stops, player.index, pinned);
  const room = useMemo(() => samples && roomFor(samples, steady), [samples, steady]);
  return useMemo(
    () =>
      latest &&
      room &&
      size && { ...latest, room, fit: fitScene(latest.picture, room, steady, size, beside) },
    [latest, room, steady, size, beside],
  );
}
