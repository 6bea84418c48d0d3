// Misses against memory size, a line for each policy.
import { type JSX, useMemo } from 'react';
import type { Line } from '../../../lib/benchmark/index.ts';
import { count, number } from '../../../lib/text/index.ts';
import {
  anomaliesIn,
  type Outcome,
  TRACE_POLICY_NAMES,
  type TracePolicy,
} from '../../../lib/trace/index.ts';
import { styleOf } from '../lab/line-styles.ts';
import { Panel } from '../lab/Panel.tsx';
import type { PanelData } from '../lab/plot.ts';
import type { LruCurve } from './analyse.ts';

const TITLE = 'Misses against memory size';

function panelOf(
  outcomes: readonly Outcome[],
  lruCurve: LruCurve | undefined,
  policies: readonly TracePolicy[],
  short: boolean,
): PanelData {
  const designs = policies.map((id) => ({ id, label: TRACE_POLICY_NAMES[id], settings: {} }));
  const lines: Line[] = designs.map((design) => ({
    design,
    label: '',
    kind: 'counted',
    points: outcomes
      .filter(({ policy }) => policy === design.id)
      .map(({ frames, misses }) => ({ x: frames, y: misses, at: frames }))
      .sort((a, b) => a.x - b.x),
  }));
  const scale = short ? 'linear' : 'log';
  return {
    caption: '',
    x: { label: 'Frames', unit: '', scale },
    y: { label: 'Misses', unit: '', scale },
    lines: lines.map((line) => ({
      ...line,
      style: styleOf(line, lines, designs),
      through: line.design.id === 'lru' ? lruCurve?.path : undefined,
    })),
    stack: false,
    band: undefined,
    alsoFit: [],
    alsoSpan: [],
  };
}

export function MissChart({
  outcomes,
  lruCurve,
  policies,
  short,
  partial,
}: {
  outcomes: readonly Outcome[];
  lruCurve: LruCurve | undefined;
  policies: readonly TracePolicy[];
  short: boolean;
  partial: boolean;
}): JSX.Element {
  const data = useMemo(
    () => panelOf(outcomes, lruCurve, policies, short),
    [outcomes, lruCurve, policies, short],
  );
  return (
    <section className="lab-chart" aria-label={TITLE}>
      <header>
        <h2>{TITLE}</h2>
        <p>
          With a frame for every page, only each page's first use misses. At no size can a policy
          miss less than the optimum.
        </p>
        {lruCurve && (
          <p>
            LRU's line is exact between its points, since one pass gives its misses at every size;
            the others only join theirs. From {count(lruCurve.enough, 'frame')} on, LRU misses only
            on first uses.
          </p>
        )}
        {anomaliesIn(outcomes).map(([fewer, more]) => (
          <p key={fewer.policy} className="anomaly">
            <strong>Belady's anomaly:</strong> the line of {TRACE_POLICY_NAMES[fewer.policy]} rises,
            from {count(fewer.misses, 'miss', 'misses')} with {count(fewer.frames, 'frame')} to{' '}
            {number(more.misses)} with {number(more.frames)}.
          </p>
        ))}
        {partial && <p className="partial">Partial: some replays have not run.</p>}
      </header>
      <div className="lab-panels">
        <Panel name={TITLE} data={data} hint="Each point is a whole replay. Pick one to read it." />
      </div>
    </section>
  );
}
