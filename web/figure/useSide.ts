// From the player's place to all that is shown of one machine.

import { type RefObject, useEffect, useMemo } from 'react';
import type { View } from '../../lib/lesson/index.ts';
import { wholeCommands } from '../../lib/timeline/index.ts';
import type { Run } from '../engine/engine.ts';
import type { Snapshot, SnapshotRequest } from '../engine/snapshot.ts';
import { useKept } from '../engine/useKept.ts';
import { useLatest, useSamples, useSnapshot } from '../engine/useSnapshots.ts';
import { emphasise } from '../stage/compose.ts';
import { columnsFor, type Fit, fitHeight, fitWidth, roomFor, type Staged } from '../stage/fit.ts';
import { type Emphasis, type Showing, type StepRange, seenBy } from '../stage/picture.ts';
import { type Size, useSize } from '../ui/useSize.ts';
import { definitionOf, showsStage, suitedTo, viewsDrawn } from '../views/index.ts';
import type { Player } from './player/usePlayer.ts';
import { prepare, type Stretch } from './prepare.ts';
import { usePictures } from './usePictures.ts';
import { TABLE_ROOM } from './useTables.ts';

/** A hidden stage has no size, but its snapshots are still needed for the sentence. */
const NOMINAL: Size = { width: 800, height: 400 };

export interface SideRequest {
  readonly player: Player;
  readonly views: readonly View[];
  /** The steps over which the picture should keep its size. By default, all. */
  readonly range?: StepRange | undefined;
  /** All that the figure will be asked to show, to be got ready meanwhile. */
  readonly stretches?: readonly Stretch[] | undefined;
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
  { player, views, range, stretches, tabular }: SideRequest,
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
  const before = useLatest(run, Math.max(0, whole[0] - 1), tabular ? counting : []);
  const room = useMemo(
    () => run && samples && pictures && roomFor(samples, pictures, run, whole),
    [run, samples, pictures, whole],
  );

  const unsized = useMemo(() => {
    if (!run || !pictures || !room || latest?.snapshot.views.join() !== light.join())
      return undefined;
    const snapshot = {
      ...latest.snapshot,
      views: [...light, ...heavy],
      captures: { ...large?.captures, ...latest.snapshot.captures },
    };
    const emphasis = emphasise(pictures, snapshot);
    return { ...latest, run, pictures, snapshot, range: whole, before, emphasis, room };
  }, [run, pictures, room, latest, light, heavy, large, whole, before]);
  const shown = useKept(useMemo(() => unsized && size && { ...unsized, size }, [unsized, size]));

  const width = shown && (tabular ? TABLE_ROOM : (measured ?? NOMINAL)).width;
  const { stops } = player;
  useEffect(() => {
    if (!run || !width) return undefined;
    const abort = new AbortController();
    async function prepareAll(run: Run, width: number): Promise<void> {
      for (const stretch of stretches ?? []) {
        if (abort.signal.aborted) return;
        const views = suitedTo(run.settings, stretch.views);
        const own = tabular || showsStage(views) ? width : NOMINAL.width;
        await prepare(run, { ...stretch, views }, stops, own, area.current, abort.signal);
      }
    }
    // Whatever failed here fails again, and is reported, when the reader comes to it.
    prepareAll(run, width).catch(() => {});
    return () => abort.abort();
  }, [run, stretches, stops, width, tabular, area]);
  return run && shown;
}

/** With a side `beside` it, both come out at one scale. */
export function useFit(side: Side | undefined, beside?: Side): Fit | undefined {
  // A longer sentence or another panel changes the stage's height, which needs no new layout.
  // biome-ignore lint/correctness/useExhaustiveDependencies: a side has a new snapshot whenever more than its size is new.
  const across = useMemo(
    () => side && fitWidth(side, beside),
    [side?.snapshot, side?.size.width, beside?.snapshot],
  );
  const height = side?.size.height ?? 0;
  return useMemo(() => across && fitHeight(across, height), [across, height]);
}

/** What one picture is told of a side. */
export function showing(name: string, { run, snapshot, range, before }: Side): Showing<object> {
  return { run, range, snapshot: seenBy(name, snapshot), before: before?.captures[name] };
}
