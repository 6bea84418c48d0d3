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
  benchmark: { title, summary, source, finding },
  outcome,
  instead,
}: Props): JSX.Element {
  return (
    <header className="lab-answer">
      <div className="heading">
        <h1>{title}</h1>
        <p className="cite">
          Source:{' '}
          {source.url ? (
            <a href={source.url} rel="noreferrer">
              {source.title}
            </a>
          ) : (
            source.title
          )}
        </p>
      </div>
      <p className="question">{withTerms(finding?.question ?? summary)}</p>
      {finding && (
        <div className="outcome">
          <p className="cite">In the simulator:</p>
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
