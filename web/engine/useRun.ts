import { useEffect, useMemo, useRef, useState } from 'react';
import type { Overrides } from '../../wasm/src/scenario/compile.ts';
import { Engine, type EngineState, STARTING } from './engine.ts';
import { pairRuns } from './pairing.ts';
import type { Stretch } from './session.ts';

export interface RunHandle extends EngineState {
  cancel(): void;
  retry(): void;
}

const NO_OVERRIDES: Overrides = {};

/** Runs a scenario in a worker of its own, and again whenever it changes. Without overrides, no worker starts. */
function useEngine(text: string, overrides: Overrides | undefined, from?: Stretch): RunHandle {
  const [state, setState] = useState(STARTING);
  const engine = useRef<Engine>(undefined);
  const wanted = overrides !== undefined;

  useEffect(() => {
    if (!wanted) return;
    const started = new Engine(setState);
    engine.current = started;
    return () => {
      started.dispose();
      setState(STARTING);
    };
  }, [wanted]);

  useEffect(() => {
    if (overrides) void engine.current?.load({ text, overrides, from });
  }, [text, overrides, from]);

  return {
    ...state,
    cancel: () => engine.current?.cancel(),
    retry: () => overrides && void engine.current?.load({ text, overrides, from }),
  };
}

/** A stretch of a long run, from one of its samples. */
export function useMoment(text: string, from: Stretch): RunHandle {
  return useEngine(text, NO_OVERRIDES, from);
}

/** With `compare`, the run has a twin that differs in those settings. */
export function useRun(text: string, overrides = NO_OVERRIDES, compare?: Overrides): RunHandle {
  const left = useEngine(text, overrides);
  const right = useEngine(
    text,
    useMemo(() => compare && { ...overrides, ...compare }, [overrides, compare]),
  );
  const matched = left.run !== undefined && left.run.text === right.run?.text;
  const pair = useMemo(
    () => (matched && left.run && right.run ? pairRuns(left.run, right.run) : undefined),
    [matched, left.run, right.run],
  );
  const [latest, setLatest] = useState(pair);
  if (pair && pair !== latest) setLatest(pair);
  if (!compare) return left;
  return {
    status: left.status.kind === 'ready' ? right.status : left.status,
    run: pair ?? latest,
    cancel() {
      left.cancel();
      right.cancel();
    },
    retry() {
      left.retry();
      right.retry();
    },
  };
}
