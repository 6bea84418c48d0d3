import { useEffect, useMemo, useReducer, useRef, useState } from 'react';
import type { View } from '../../lib/lesson/index.ts';
import { cacheFor, SnapshotWindow, sampledSteps } from './cache.ts';
import type { Run } from './engine.ts';
import type { Snapshot, SnapshotRequest } from './snapshot.ts';
import { useKept } from './useKept.ts';

/** The snapshot of a stop. Until it arrives the one before stays, with its own `index`. */
export function useSnapshot(
  run: Run | undefined,
  stops: Uint32Array,
  index: number,
  request: SnapshotRequest,
): { snapshot: Snapshot; index: number } | undefined {
  const near = useMemo(() => run && new SnapshotWindow(cacheFor(run, request)), [run, request]);
  const [, redraw] = useReducer((turn: number) => turn + 1, 0);
  const snapshot = near?.cache.get(stops[index] ?? 0);
  const awaited = !snapshot;
  useEffect(
    () => void near?.fetchAround(stops, index, () => awaited && redraw()),
    [near, stops, index, awaited],
  );
  const last = useKept(useMemo(() => snapshot && { snapshot, index }, [snapshot, index]));
  return run && last;
}

/** Snapshots from across a stretch of steps. Until they arrive, the last for the same views stay. */
export function useSamples(
  run: Run | undefined,
  first: number,
  last: number,
  request: SnapshotRequest,
  stops: Uint32Array,
): readonly Snapshot[] | undefined {
  const wanted = useMemo(() => {
    if (!run) return undefined;
    const [cache, steps] = [cacheFor(run, request), sampledSteps(run, first, last, stops)];
    const cached = steps.flatMap((step) => cache.get(step) ?? []);
    const ready = cached.length === steps.length ? { request, snapshots: cached } : undefined;
    return { cache, steps, request, ready };
  }, [run, first, last, request, stops]);
  const [fetched, setFetched] = useState<{
    wanted: unknown;
    request: SnapshotRequest;
    snapshots: Snapshot[];
  }>();
  useEffect(() => {
    if (!wanted || wanted.ready) return undefined;
    let current = true;
    void wanted.cache
      .fetch(wanted.steps)
      .then((snapshots) => current && setFetched({ wanted, request: wanted.request, snapshots }));
    return () => {
      current = false;
    };
  }, [wanted]);
  const samples = useKept(wanted?.ready ?? (fetched?.wanted === wanted ? fetched : undefined));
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
