import { useEffect, useMemo, useRef, useState } from 'react';
import type { Overrides } from '../../lib/scenario/index.ts';
import { isOlder } from '../../lib/scenario/index.ts';
import { bySide } from '../../lib/text/index.ts';
import { Engine, type EngineState, STARTING } from '../engine/engine.ts';
import { pairRuns } from '../engine/pairing.ts';
import type { Start } from '../engine/session.ts';
import { connect } from './connect.ts';

export interface RunHandle extends EngineState {
  cancel(): void;
  retry(): void;
}

const NO_OVERRIDES: Overrides = {};

/** Runs a scenario in a worker of its own, and again whenever it changes. Without overrides, no worker starts. */
function useEngine(text: string, overrides: Overrides | undefined, from?: Start): RunHandle {
  const [state, setState] = useState(STARTING);
  const engine = useRef<Engine>(undefined);
  const wanted = overrides !== undefined;

  useEffect(() => {
    if (!wanted) return;
    const started = new Engine(connect, setState);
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

/** A stretch of a long run. */
export function useMoment(text: string, overrides: Overrides, from: Start): RunHandle {
  return useEngine(text, overrides, from);
}

type Status = EngineState['status'];

function jointStatus(left: Status, right: Status): Status {
  // Until both have answered, there is no telling whether a mistake is one machine's alone.
  if (left.kind === 'running' || (left.kind === 'invalid' && right.kind === 'running'))
    return left.kind === 'running' ? left : right;
  if (left.kind !== 'invalid' && right.kind !== 'invalid')
    return left.kind === 'ready' ? right : left;
  const [ofLeft = [], ofRight = []] = [left, right].map((it) =>
    it.kind === 'invalid' ? it.problems : [],
  );
  return { kind: 'invalid', problems: bySide(ofLeft, ofRight) };
}

/** With `compare`, the run has a twin that differs in those settings. `first` says which is on the left. */
export function useRun(
  text: string,
  overrides = NO_OVERRIDES,
  compare?: Overrides,
  first: 'main' | 'compare' | 'older' = 'main',
): RunHandle {
  const main = useEngine(text, overrides);
  const other = useEngine(
    text,
    useMemo(() => compare && { ...overrides, ...compare }, [overrides, compare]),
  );
  const matched = main.run !== undefined && main.run.text === other.run?.text;
  const older = main.run && other.run && isOlder(other.run.settings, main.run.settings);
  const swapped = first === 'compare' || (first === 'older' && older === true);
  const pair = useMemo(
    () => (matched && main.run && other.run ? pairRuns(main.run, other.run, swapped) : undefined),
    [matched, main.run, other.run, swapped],
  );
  const [latest, setLatest] = useState(pair);
  if (pair && pair !== latest) setLatest(pair);
  if (!compare) return main;
  return {
    status: swapped
      ? jointStatus(other.status, main.status)
      : jointStatus(main.status, other.status),
    run: pair ?? latest,
    cancel() {
      main.cancel();
      other.cancel();
    },
    retry() {
      main.retry();
      other.retry();
    },
  };
}
