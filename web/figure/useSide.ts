// From the player's place to all that is shown of one machine.

import { type RefObject, useMemo, useState } from 'react';
import type { View } from '../../lib/lesson/index.ts';
import { wholeCommands } from '../../lib/timeline/index.ts';
import type { Run } from '../engine/engine.ts';
import type { Snapshot, SnapshotRequest } from '../engine/snapshot.ts';
import { useLatest, useSamples, useSnapshot } from '../engine/useSnapshots.ts';
import { emphasise } from '../stage/compose.ts';
import { columnsFor, type Fit, fitScene, roomFor, type Staged } from '../stage/fit.ts';
import { type Emphasis, type Showing, type StepRange, seenBy } from '../stage/picture.ts';
import { type Size, useSize } from '../ui/useSize.ts';
import { definitionOf, showsStage, viewsDrawn } from '../views/index.ts';
import type { Player } from './player/usePlayer.ts';
import { usePictures } from './usePictures.ts';
import { TABLE_ROOM } from './useTables.ts';

/** A hidden stage has no size, but its snapshots are still needed for the sentence. */
const NOMINAL: Size = { width: 800, height: 400 };

export interface SideRequest {
  readonly player: Player;
  readonly views: readonly View[];
  /** The steps over which the picture should keep its size. By default, all. */
  readonly range?: StepRange | undefined;
  /** Tables are shown in place of the stage. */
  readonly tabular?: boolean;
}

export interface Side extends Staged {
  /** The stop that the snapshot is of, which may lag behind the player's. */
  readonly index: number;
  readonly before: Snapshot | undefined;
  readonly emphasis: Emphasis;
}

/** New views mean fetching every snapshot again, so these change only when a view does. */
function useViews(views: readonly View[]): Record<'light' | 'heavy' | 'counting', View[]> {
  const names = viewsDrawn(views).join(' ');
  return useMemo(() => {
    const all = names.split(' ') as View[];
    return {
      light: all.filter((view) => !definitionOf(view).heavy),
      heavy: all.filter((view) => definitionOf(view).heavy),
      counting: all.filter((view) => definitionOf(view).counts),
    };
  }, [names]);
}

/** Until all has arrived for new views, the old ones stay. `area` is the stage's box. */
export function useSide(
  run: Run | undefined,
  { player, views, range, tabular }: SideRequest,
  area: RefObject<HTMLElement | null>,
  { pin, pinFirst }: Pick<SnapshotRequest, 'pin' | 'pinFirst'> = {},
): Side | undefined {
  const measured = useSize(area);
  const size = tabular ? TABLE_ROOM : showsStage(views) ? measured : NOMINAL;
  const columns = columnsFor(size?.width ?? 0);
  const { light, heavy, counting } = useViews(views);
  const request = useMemo(() => ({ views: light, columns }), [light, columns]);
  const pinned = useMemo(() => ({ ...request, pin, pinFirst }), [request, pin, pinFirst]);
  const [first, last] = range ?? [0, player.outline.kinds.length - 1];
  const whole = useMemo(
    () => wholeCommands(player.outline, [first, last]),
    [player.outline, first, last],
  );

  const pictures = usePictures(views, area);
  const samples = useSamples(run, first, last, request, player.stops);
  const latest = useSnapshot(run, player.stops, player.seen, pinned);
  const large = useLatest(run, player.stops[player.seen] ?? 0, heavy);
  const before = useLatest(run, Math.max(0, whole[0] - 1), counting);
  const room = useMemo(
    () => run && samples && pictures && roomFor(samples, pictures, run, whole),
    [run, samples, pictures, whole],
  );

  const side = useMemo(() => {
    if (!run || !pictures || !room || !size || latest?.snapshot.views.join() !== light.join())
      return undefined;
    const snapshot = {
      ...latest.snapshot,
      views: [...light, ...heavy],
      captures: { ...large?.captures, ...latest.snapshot.captures },
    };
    const emphasis = emphasise(pictures, snapshot);
    return { ...latest, run, pictures, snapshot, range: whole, before, emphasis, room, size };
  }, [run, pictures, room, size, latest, light, heavy, large, whole, before]);
  const [kept, keep] = useState(side);
  if (side && side !== kept) keep(side);
  return run && (side ?? kept);
}

/** With a side `beside` it, both come out at one scale. */
export function useFit(side: Side | undefined, beside?: Side): Fit | undefined {
  return useMemo(() => side && fitScene(side, beside), [side, beside]);
}

/** What one picture is told of a side. */
export function showing(name: string, { run, snapshot, range, before }: Side): Showing<object> {
  return { run, range, snapshot: seenBy(name, snapshot), before: before?.captures[name] };
}
