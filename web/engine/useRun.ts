import { useEffect, useRef, useState } from 'react';
import type { Overrides } from '../../wasm/src/scenario/compile.ts';
import { Engine, type EngineState, STARTING } from './engine.ts';

export interface RunHandle extends EngineState {
  cancel(): void;
  retry(): void;
}

const NO_OVERRIDES: Overrides = {};

/** Runs a scenario in a worker of its own, and again whenever it changes. */
export function useRun(text: string, overrides = NO_OVERRIDES): RunHandle {
  const [state, setState] = useState(STARTING);
  const engine = useRef<Engine>(undefined);

  useEffect(() => {
    const started = new Engine(setState);
    engine.current = started;
    return () => started.dispose();
  }, []);

  useEffect(() => {
    void engine.current?.load(text, overrides);
  }, [text, overrides]);

  return {
    ...state,
    cancel: () => engine.current?.cancel(),
    retry: () => void engine.current?.load(text, overrides),
  };
}
