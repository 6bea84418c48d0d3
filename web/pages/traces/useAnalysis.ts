// A trace's analysis, in a worker of its own. Ending the worker cancels it, and frees its memory.
import { useEffect, useRef, useState } from 'react';
import type { News, Request } from './analyse.ts';
import TraceWorker from './worker.ts?worker';

const BLOCKED: News = {
  finished: true,
  problems: [
    {
      message:
        'this page may not start a worker, or it ran out of memory; "mmscope trace" needs none',
    },
  ],
};

export interface Analysis extends News {
  readonly cancelled?: boolean;
  cancel(): void;
  retry(): void;
}

export function useAnalysis(request: Request): Analysis {
  const [state, setState] = useState<Omit<Analysis, 'cancel' | 'retry'>>({});
  const [attempt, setAttempt] = useState(0);
  const worker = useRef<Worker>(undefined);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new attempt is the signal to run again.
  useEffect(() => {
    function hear(news: News): void {
      setState((old) => ({ ...old, ...news }));
      if (news.finished) worker.current?.terminate();
    }
    setState({});
    try {
      worker.current = new TraceWorker();
      worker.current.onmessage = ({ data }) => hear(data);
      worker.current.onerror = () => hear(BLOCKED);
      worker.current.postMessage(request);
    } catch {
      hear(BLOCKED);
    }
    return () => worker.current?.terminate();
  }, [request, attempt]);
  function cancel(): void {
    worker.current?.terminate();
    setState((old) => ({ ...old, finished: true, cancelled: true }));
  }
  return { ...state, cancel, retry: () => setAttempt(attempt + 1) };
}
