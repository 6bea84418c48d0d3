// One trace: how it was read, and its charts as they fill in.

import { type JSX, useMemo } from 'react';
import { count } from '../../../lib/text/index.ts';
import { POLICY_SETS } from '../../../lib/trace/index.ts';
import { ProblemList } from '../../ui/Problems.tsx';
import { ProgressBar } from '../lab/Progress.tsx';
import { AtSize } from './AtSize.tsx';
import { type Chosen, useChoices } from './chosen.ts';
import { MissChart } from './MissChart.tsx';
import { ReadingOptions } from './ReadingOptions.tsx';
import { TouchChart } from './TouchChart.tsx';
import { useAnalysis } from './useAnalysis.ts';

const NONE = [] as const;

export function Analysed({ trace: { name, blob } }: { trace: Chosen }): JSX.Element {
  const { options, mapped, compared } = useChoices();
  const policies = POLICY_SETS[compared];
  const request = useMemo(
    () => ({ blob, options, mapped, policies }),
    [blob, options, mapped, policies],
  );
  const analysis = useAnalysis(request);
  const { summary, outcomes = NONE, problems, asked = NONE, finished, cancelled } = analysis;
  const size =
    summary && `${count(summary.references, 'reference')} to ${count(summary.pages, 'page')}.`;
  return (
    <section className="trace" aria-label={name}>
      <h2>{name}</h2>
      {problems && <ProblemList problems={problems} />}
      <ReadingOptions asked={asked} />
      <p role="status">
        {[
          ...(summary?.notes ?? []),
          size,
          cancelled && 'Cancelled.',
          finished && !cancelled && !problems && 'Finished.',
        ]
          .filter(Boolean)
          .join(' ')}
      </p>
      {!finished && (
        <ProgressBar
          doing={summary ? 'Replaying' : 'Reading'}
          progress={analysis.progress ?? 0}
          cancel={analysis.cancel}
        />
      )}
      {cancelled && (
        <div className="trace-row">
          <button type="button" className="primary" onClick={analysis.retry}>
            Run again
          </button>
        </div>
      )}
      {summary && <AtSize request={request} summary={summary} />}
      {summary && (
        <div className="trace-charts">
          <MissChart
            outcomes={outcomes}
            lruCurve={analysis.lruCurve}
            policies={policies}
            short={summary.string !== undefined}
            partial={!finished || cancelled === true}
          />
          <TouchChart summary={summary} />
        </div>
      )}
    </section>
  );
}
