// Says so when a run is slow, was cancelled, has a mistake or crashed.
import type { JSX } from 'react';
import type { Problem } from '../../wasm/src/problem.ts';
import { count } from '../../wasm/src/wording.ts';
import type { RunHandle } from '../engine/useRun.ts';

/** What is wrong with the scenario that was last sent to the worker. */
export function problemsOf({ status, run }: RunHandle): readonly Problem[] {
  if (status.kind === 'invalid') return status.problems;
  if (status.kind !== 'ready' || !run) return [];
  const { unmet, mistake } = run.outline;
  return mistake ? [...unmet, mistake] : unmet;
}

export function ProblemList({ problems }: { problems: readonly Problem[] }): JSX.Element {
  const lines = problems.map(({ place, message }) =>
    place ? `Line ${place.line}, column ${place.column}: ${message}` : message,
  );
  return (
    <div className="notice wrong" role="alert">
      {[...new Set(lines)].map((line) => (
        <p key={line}>{line}</p>
      ))}
    </div>
  );
}

export function RunNotice({ handle }: { handle: RunHandle }): JSX.Element | null {
  const { status } = handle;
  const problems = problemsOf(handle);
  if (problems.length > 0) return <ProblemList problems={problems} />;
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
