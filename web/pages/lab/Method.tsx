// How a benchmark's figures come about, and what its marks and verdicts mean.
import type { JSX } from 'react';
import {
  type Benchmark,
  type Choice,
  VERDICT_MEANINGS,
  VERDICT_NAMES,
  type Verdict,
} from '../../../lib/benchmark/index.ts';
import { withTerms } from '../../narration/Terms.tsx';
import { playgroundLink } from './links.ts';

export function Method({ benchmark: { method, finding } }: { benchmark: Benchmark }): JSX.Element {
  return (
    <>
      {method.map((paragraph) => (
        <p key={paragraph}>{withTerms(paragraph)}</p>
      ))}
      {finding && (
        <dl className="verdicts">
          {Object.entries(VERDICT_MEANINGS).map(([verdict, meaning]) => (
            <div key={verdict}>
              <dt>{VERDICT_NAMES[verdict as Verdict]}:</dt> <dd>{meaning}.</dd>
            </div>
          ))}
        </dl>
      )}
    </>
  );
}

export function Workload({
  benchmark,
  choice,
}: {
  benchmark: Benchmark;
  choice: Choice;
}): JSX.Element {
  return (
    <div className="workload">
      <p>The workload is a scenario, like those of the lessons. Open it in the playground:</p>
      <div className="buttons">
        {benchmark.designs.map((design) => (
          <a
            key={design.id}
            className="button"
            aria-label={`Open in the playground: ${design.label}`}
            href={playgroundLink(benchmark, choice, design)}
          >
            {design.label}
          </a>
        ))}
      </div>
    </div>
  );
}
