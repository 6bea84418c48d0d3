// The top of a benchmark's page: the question, this run's answer, and how it compares with the source.
import type { JSX } from 'react';
import {
  type Benchmark,
  type Outcome,
  VERDICT_MEANINGS,
  VERDICT_NAMES,
} from '../../../lib/benchmark/index.ts';
import { withTerms } from '../../narration/Terms.tsx';

interface Props {
  readonly benchmark: Benchmark;
  readonly outcome: Outcome | undefined;
  /** What stands in the answer's place while there is none. */
  readonly instead: string;
}

export function Answer({
  benchmark: { title, summary, finding },
  outcome,
  instead,
}: Props): JSX.Element {
  return (
    <header className="lab-answer">
      <h1>{title}</h1>
      <p className="question">{withTerms(finding?.question ?? summary)}</p>
      {finding && (
        <div>
          <p className={outcome ? 'answer' : 'answer pending'}>
            {outcome ? withTerms(outcome.answer) : instead}
          </p>
          {outcome && (
            <p className={`lab-verdict ${outcome.verdict}`}>
              <strong data-tip={`${VERDICT_MEANINGS[outcome.verdict]}.`}>
                {VERDICT_NAMES[outcome.verdict]}
              </strong>{' '}
              {withTerms(outcome.reason)}
            </p>
          )}
        </div>
      )}
    </header>
  );
}
