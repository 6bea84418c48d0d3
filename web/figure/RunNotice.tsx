// Says so when a run is slow, was cancelled, has a mistake or crashed.

import { type JSX, use, useEffect } from 'react';
import type { Problem } from '../../lib/text/index.ts';
import { count } from '../../lib/text/index.ts';
import type { EngineState } from '../engine/engine.ts';
import { Notices } from '../ui/Notices.tsx';
import { describeProblem, OnProblems, ProblemList } from '../ui/Problems.tsx';
import type { RunHandle } from './useRun.ts';

/** What is wrong with the scenario that was last sent to the worker. */
export function problemsOf({ status, run }: EngineState): readonly Problem[] {
  if (status.kind === 'invalid') return status.problems;
  if (status.kind !== 'ready' || !run) return [];
  const { unmet, mistake } = run.outline;
  return mistake ? [...unmet, mistake] : unmet;
}

/** A challenge has a comment that starts `Goal:`, and `expect` lines that say when it is met. */
const isChallenge = (text: string): boolean => /^# Goal:/m.test(text) && /^expect /m.test(text);

function Status({ handle }: { handle: RunHandle }): JSX.Element | null {
  const { status } = handle;
  const problems = problemsOf(handle);
  const onProblems = use(OnProblems);
  useEffect(() => {
    if (status.kind === 'crashed')
      onProblems?.([{ message: `the simulator crashed (${status.reason})` }]);
  });
  if (problems.length > 0) return <ProblemList problems={problems} />;
  if (status.kind === 'ready' && isChallenge(handle.run?.text ?? '')) {
    return (
      <div className="notice right" role="alert">
        <p>
          You have met the goal: every <code>expect</code> line holds.
        </p>
      </div>
    );
  }
  if (status.kind === 'running' && status.steps > 0) {
    return (
      <div className="notice">
        <p>Running… {count(status.steps, 'step')} so far.</p>
        <button type="button" onClick={handle.cancel}>
          Cancel
        </button>
      </div>
    );
  }
  if (status.kind !== 'cancelled' && status.kind !== 'crashed') return null;
  return (
    <div className={status.kind === 'crashed' ? 'notice wrong' : 'notice'} role="alert">
      <p>
        {status.kind === 'crashed'
          ? `The simulator crashed (${status.reason}). That is a bug in mmscope. Your scenario is safe, and a fresh simulator is ready.`
          : 'The run was cancelled.'}
      </p>
      <button type="button" onClick={handle.retry}>
        Run again
      </button>
    </div>
  );
}

export function RunNotice({ handle }: { handle: RunHandle }): JSX.Element {
  const warnings = handle.status.kind === 'ready' ? handle.run?.outline.warnings : undefined;
  return (
    <>
      <Status handle={handle} />
      <Notices lines={warnings?.map(describeProblem) ?? []} />
    </>
  );
}
