import { useEffect, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Benchmark, Choice, Measurements } from '../../../lib/benchmark/index.ts';
import {
  hasFirstPoint,
  isSkipped,
  type Job,
  NOT_STARTED,
  progressOf,
} from '../../../lib/benchmark/index.ts';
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
 * With `charted`, the main chart's first point is drawn without a rest, since the reader is waiting for it.
 */
export function useMeasurements(
  benchmark: Benchmark,
  jobs: readonly Job[],
  charted?: Choice,
): LabHandle {
  const [attempt, setAttempt] = useState(0);
  const request = useMemo(
    () => ({ benchmark, jobs, charted, attempt }),
    [benchmark, jobs, charted, attempt],
  );
  const [news, setNews] = useState<{ request: object; status: LabStatus }>();
  const runner = useRef<Runner>(undefined);

  useEffect(() => {
    const { benchmark, jobs, charted } = request;
    let due = 0;
    let blank = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const started = new Runner(benchmark.scenario, jobs, (status) => {
      const draw = (): void => {
        const start = performance.now();
        flushSync(() => setNews({ request, status }));
        due = performance.now() + restAfter(performance.now() - start);
      };
      if (blank && charted && hasFirstPoint(benchmark, charted, measurementsOf(jobs)))
        [blank, due] = [false, 0];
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
