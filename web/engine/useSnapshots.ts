import { useEffect, useMemo, useReducer, useRef, useState } from 'react';
import type { View } from '../../lib/lesson/index.ts';
import { lowerBound } from '../../lib/timeline/index.ts';
import { SnapshotCache } from './cache.ts';
import type { Run } from './engine.ts';
import type { Snapshot, SnapshotRequest } from './snapshot.ts';

const SAMPLES = 40;
/** Sampling replays the whole stretch, which is not worth a wait. */
const MAX_SAMPLED_STEPS = 100_000;

/** The snapshot of a stop. Until it arrives the one before stays, with its own `index`. */
export function useSnapshot(
  run: Run | undefined,
  stops: Uint32Array,
  index: number,
  request: SnapshotRequest,
): { snapshot: Snapshot; index: number } | undefined {
  const cache = useMemo(() => run && new SnapshotCache(run, request), [run, request]);
  const [, redraw] = useReducer((turn: number) => turn + 1, 0);
  const [last, setLast] = useState<{ snapshot: Snapshot; index: number }>();
  useEffect(() => void cache?.fetchAround(stops, index, redraw), [cache, stops, index]);
  const snapshot = cache?.get(stops[index] ?? 0);
  if (snapshot && (snapshot !== last?.snapshot || index !== last.index))
    setLast({ snapshot, index });
  return run && last;
}

/**
 * Snapshots from across a stretch of steps, so that the stage can keep room for what is to come.
 * They are of the ends of commands, and of `stops` too, which catch what lasts less, such as a queue.
 */
export function useSamples(
  run: Run | undefined,
  first: number,
  last: number,
  request: SnapshotRequest,
  stops: Uint32Array,
): readonly Snapshot[] | undefined {
  const [samples, setSamples] = useState<{ request: SnapshotRequest; snapshots: Snapshot[] }>();
  useEffect(() => {
    if (!run) return undefined;
    const spread = (all: Uint32Array): Uint32Array => {
      const within = all.subarray(lowerBound(all, first - 1), lowerBound(all, last + 1));
      const every = Math.ceil(within.length / SAMPLES);
      return within.filter((_, index) => index % every === 0);
    };
    const chosen = new Set([...spread(run.outline.commandEnds), ...spread(stops)]);
    const steps = last > MAX_SAMPLED_STEPS ? [] : [...chosen].sort((a, b) => a - b);
    let wanted = true;
    void run
      .snapshots(steps, request)
      .then((snapshots) => wanted && setSamples({ request, snapshots }));
    return () => {
      wanted = false;
    };
  }, [run, first, last, request, stops]);
  return samples?.request.views === request.views ? samples.snapshots : undefined;
}

/** One step for some views, unless there are none. While one is on its way, those in between are skipped. */
export function useLatest(
  run: Run | undefined,
  step: number,
  views: readonly View[],
): Snapshot | undefined {
  const [latest, setLatest] = useState<{
    run: Run;
    step: number;
    views: readonly View[];
    snapshot?: Snapshot;
  }>();
  const asking = useRef(false);
  useEffect(() => {
    const fresh = latest?.run === run && latest?.step === step && latest.views === views;
    if (!run || views.length === 0 || asking.current || fresh) return;
    asking.current = true;
    void run.snapshots([step], { views, columns: 0 }).then(([snapshot]) => {
      asking.current = false;
      setLatest({ run, step, views, snapshot });
    });
  }, [run, step, views, latest]);
  return views.length > 0 ? latest?.snapshot : undefined;
}
