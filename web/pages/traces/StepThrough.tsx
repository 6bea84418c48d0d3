// The way from a short string to its table of frames, which the playground shows.
import type { JSX } from 'react';
import { packLink } from '../../../lib/link/index.ts';
import { hex } from '../../../lib/text/index.ts';
import {
  machineFor,
  replayLine,
  TRACE_POLICIES,
  TRACE_POLICY_NAMES,
  type TracePolicy,
  type Trial,
} from '../../../lib/trace/index.ts';
import { NOTED } from '../../../wasm/index.ts';
import type { Page } from './analyse.ts';
import { choose, useChoices } from './chosen.ts';

/** A larger number would not fit in the table's cells. */
const MAX_SHOWN = 9999;

function scenarioOf(string: readonly Page[], trial: Trial): string {
  const pages = [...new Set(string)];
  const renumbered = pages.some((page) => typeof page === 'string' || page > MAX_SHOWN);
  const numbers = renumbered ? string.map((page) => pages.indexOf(page) + 1) : string;
  const key = (renumbered ? pages : []).map(
    (page, index) => `# ${index + 1} is page ${typeof page === 'string' ? page : hex(page)}`,
  );
  return [
    ...machineFor(trial.policy),
    `references ${numbers.join(',')}`,
    'spawn p',
    replayLine(trial),
    ...key,
    '',
  ].join('\n');
}

export function StepThrough({
  string,
  frames,
}: {
  string: readonly Page[];
  frames: number;
}): JSX.Element {
  const { policy, mapped } = useChoices();
  if (frames > NOTED.frames) return <p>The frame table has room for {NOTED.frames} frames.</p>;
  const scenario = scenarioOf(string, { policy, frames, mapped });
  return (
    <div className="trace-options">
      <label>
        Policy
        <select
          value={policy}
          onChange={({ target }) => choose({ policy: target.value as TracePolicy })}
        >
          {TRACE_POLICIES.map((id) => (
            <option key={id} value={id}>
              {TRACE_POLICY_NAMES[id]}
            </option>
          ))}
        </select>
      </label>
      <a
        className="button primary"
        href={`#/playground?${packLink({ scenario, views: 'textbook', at: '3' })}`}
      >
        Step through the frame table
      </a>
    </div>
  );
}
