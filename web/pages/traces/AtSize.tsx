// Every policy's misses with a number of frames that the reader chooses.

import { type JSX, useMemo } from 'react';
import { count, number } from '../../../lib/text/index.ts';
import { POLICY_SETS, type PolicySet, TRACE_POLICY_NAMES } from '../../../lib/trace/index.ts';
import { ProblemList } from '../../ui/Problems.tsx';
import type { Request, Summary } from './analyse.ts';
import { choose, useChoices } from './chosen.ts';
import { StepThrough } from './StepThrough.tsx';
import { useAnalysis } from './useAnalysis.ts';

/** The textbook's usual number. A long trace is not replayed again until the reader asks. */
const SHORT_DEFAULT = '3';

function Misses({ request, summary }: { request: Request; summary: Summary }): JSX.Element {
  const { outcomes = [], problems, finished } = useAnalysis(request);
  const [first] = outcomes;
  if (problems) return <ProblemList problems={problems} />;
  if (!finished || !first) return <p className="waiting">Replaying…</p>;
  return (
    <>
      <table className="trace-misses">
        <caption>Misses with {count(first.frames, 'frame')}</caption>
        <thead>
          <tr>
            {outcomes.map(({ policy }) => (
              <th key={policy} scope="col">
                {TRACE_POLICY_NAMES[policy]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr>
            {outcomes.map(({ policy, misses }) => (
              <td key={policy}>{number(misses)}</td>
            ))}
          </tr>
        </tbody>
      </table>
      {summary.string && <StepThrough string={summary.string} frames={first.frames} />}
    </>
  );
}

export function AtSize({ request, summary }: { request: Request; summary: Summary }): JSX.Element {
  const { mapped, compared, frames = summary.string ? SHORT_DEFAULT : '' } = useChoices();
  const sized = useMemo(() => ({ ...request, frames }), [request, frames]);
  return (
    <div className="trace-size">
      <div className="trace-options">
        <label>
          Frames
          <input
            type="text"
            size={13}
            placeholder="such as 50 or 1M"
            value={frames}
            onChange={({ target }) => choose({ frames: target.value })}
          />
        </label>
        <label>
          Compare
          <select
            value={compared}
            onChange={({ target }) => choose({ compared: target.value as PolicySet })}
          >
            {Object.keys(POLICY_SETS).map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <label>
          Linux sees
          <select
            value={String(mapped)}
            onChange={({ target }) => choose({ mapped: target.value === 'true' })}
          >
            <option value="false">read() calls</option>
            <option value="true">mapped accesses</option>
          </select>
        </label>
      </div>
      {frames.trim() && <Misses request={sized} summary={summary} />}
    </div>
  );
}
