import { useEffect, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Measurements } from '../../../lib/benchmark/index.ts';
import { isSkipped, type Job, NOT_STARTED, progressOf } from '../../../lib/benchmark/index.ts';
import { type LabStatus, measurementsOf, Runner, unfinished } from './runner.ts';

export interface LabHandle {
  readonly status: LabStatus;
  readonly measured: Measurements;
  /** From 0 to 1. */
  readonly progress: number;
  cancel(): void;
  retry(): void;
}

/** Drawing every chart takes time that the workers could use, so a long rest follows a long drawing. */
const restAfter = (drawingMs: number): number => Math.max(200, 5 * drawingMs);

/**
 * Runs whichever of the jobs have not been run, and again whenever they change.
 * What first makes `hasPoint` true is drawn without a rest, since the reader is waiting for it.
 */
export function useMeasurements(
  text: string,
  jobs: readonly Job[],
  hasPoint?: (measured: Measurements) => boolean,
): LabHandle {
  const [attempt, setAttempt] = useState(0);
  const request = useMemo(
    () => ({ text, jobs, hasPoint, attempt }),
    [text, jobs, hasPoint, attempt],
  );
  const [news, setNews] = useState<{ request: object; status: LabStatus }>();
  const runner = useRef<Runner>(undefined);

  useEffect(() => {
    let due = 0;
    let blank = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const started = new Runner(request.text, request.jobs, (status) => {
      const draw = (): void => {
        const start = performance.now();
        flushSync(() => setNews({ request, status }));
        due = performance.now() + restAfter(performance.now() - start);
      };
      if (blank && request.hasPoint?.(measurementsOf(request.jobs))) [blank, due] = [false, 0];
      clearTimeout(timer);
      timer = setTimeout(draw, status.kind === 'running' ? due - performance.now() : 0);
    });
    runner.current = started;
    return () => {
      clearTimeout(timer);
      started.stop();
    };
  }, [request]);

  return useMemo(() => {
    const measured = measurementsOf(request.jobs);
    const needed = request.jobs.filter((job) => !isSkipped(job, measured));
    const opening: LabStatus =
      unfinished(request.jobs).length > 0 ? { kind: 'running' } : { kind: 'ready' };
    return {
      status: news?.request === request ? news.status : opening,
      measured,
      progress: progressOf(needed.map(({ key }) => measured.get(key) ?? NOT_STARTED)),
      cancel: () => runner.current?.stop({ kind: 'cancelled' }),
      retry: () => setAttempt(request.attempt + 1),
    };
  }, [request, news]);
}
