// The marks of some files, from a worker of their own. Ending the worker cancels it.
import { proxy, wrap } from 'comlink';
import { useEffect, useState } from 'react';
import type { Homework, Sources } from '../../../lib/exercise/index.ts';
import type { ClassFile } from '../../../lib/marks/index.ts';
import { fetchLesson } from '../course/useLesson.ts';
import type { Mark, Marking } from './worker.ts';
import MarkWorker from './worker.ts?worker';

const BLOCKED: Marking = {
  problems: [
    {
      message:
        'this page may not start a worker, or it ran out of memory; "mmscope mark" needs none',
    },
  ],
};

export interface Assigned {
  readonly homework: Homework;
  readonly sources: Sources;
}

/** While it works, the share that is done. Nothing if there is nothing to mark. */
export function useMarking(
  files: readonly ClassFile[],
  assigned: Assigned | undefined,
): Marking | number | undefined {
  const [state, setState] = useState<{
    files: unknown;
    assigned: unknown;
    marking: Marking | number;
  }>();
  useEffect(() => {
    if (!assigned || files.length === 0) return;
    const tell = (marking: Marking | number): void =>
      setState((old) =>
        old?.files === files && old.assigned === assigned && typeof old.marking !== 'number'
          ? old
          : { files, assigned, marking },
      );
    let worker: Worker | undefined;
    try {
      worker = new MarkWorker();
      worker.onerror = () => tell(BLOCKED);
      void wrap<Mark>(worker)(
        files,
        assigned.homework,
        assigned.sources,
        proxy(fetchLesson),
        proxy(tell),
      ).then(tell);
    } catch {
      tell(BLOCKED);
    }
    return () => worker?.terminate();
  }, [files, assigned]);
  if (!assigned || files.length === 0) return undefined;
  return state?.files === files && state.assigned === assigned ? state.marking : 0;
}
