// The story, the parameters, and the results as they come in.

import { type JSX, memo, useEffect, useMemo, useState } from 'react';
import type { Benchmark } from '../../../lib/benchmark/index.ts';
import {
  type Choice,
  caveatOf,
  type Measurements,
  resultsOf,
  toCsv,
  toJson,
} from '../../../lib/benchmark/index.ts';
import { count } from '../../../lib/text/index.ts';
import { withTerms } from '../../narration/Terms.tsx';
import { download } from '../../ui/download.ts';
import { Icon } from '../../ui/Icon.tsx';
import { ProblemList } from '../../ui/Problems.tsx';
import { ChartCard } from './ChartCard.tsx';
import { ChoiceForm } from './ChoiceForm.tsx';
import { withCheckpoints } from './checkpoints.ts';
import { FigureTable } from './FigureTable.tsx';
import { benchmarkLink, playgroundLink } from './links.ts';
import { MarkKey } from './Mark.tsx';
import { ProfileCard } from './ProfileCard.tsx';
import { Progress } from './Progress.tsx';
import { useMeasurements } from './useMeasurements.ts';

const FILES = [
  { extension: 'csv', type: 'text/csv', write: toCsv },
  { extension: 'json', type: 'application/json', write: toJson },
];

interface RunProps {
  readonly benchmark: Benchmark;
  readonly choice: Choice;
}

function Finished({
  benchmark,
  choice,
  measured,
}: RunProps & { measured: Measurements }): JSX.Element {
  return (
    <div className="lab-progress">
      <span className="done">
        <Icon name="tick" /> Finished {count(measured.size, 'run')}
      </span>
      {FILES.map(({ extension, type, write }) => (
        <button
          key={extension}
          type="button"
          aria-label={`Download as ${extension.toUpperCase()}`}
          onClick={() =>
            download(
              `${benchmark.id}-${choice.size}.${extension}`,
              new Blob([write(benchmark, choice, measured)], { type }),
            )
          }
        >
          <Icon name="download" /> {extension.toUpperCase()}
        </button>
      ))}
    </div>
  );
}

const Workload = memo(function Workload({ benchmark, choice }: RunProps): JSX.Element {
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
});

export function BenchmarkPage({
  benchmark,
  opening,
}: {
  benchmark: Benchmark;
  opening: Choice;
}): JSX.Element {
  const [choice, setChoice] = useState(opening);
  const jobs = useMemo(() => withCheckpoints(benchmark, choice), [benchmark, choice]);
  const { measured, ...run } = useMeasurements(benchmark.scenario, jobs);
  const { profiles, charts, tables } = useMemo(
    () => resultsOf(benchmark, choice, measured),
    [benchmark, choice, measured],
  );
  const unmet = [...measured.values()].flatMap((it) => it.unmet);
  const caveat = caveatOf(choice);
  const { source } = benchmark;
  const partial = run.status.kind !== 'ready';

  useEffect(() => {
    scrollTo(0, 0); // the card that led here may be far down the front page
  }, []);

  function choose(next: Choice): void {
    setChoice(next);
    history.replaceState(history.state, '', benchmarkLink(benchmark, next));
  }

  return (
    <div className="lab">
      <header className="story">
        <h1>{benchmark.title}</h1>
        <p>{withTerms(benchmark.story)}</p>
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
      </header>
      <div className="knobs">
        <ChoiceForm benchmark={benchmark} choice={choice} onChoice={choose} />
        <Workload benchmark={benchmark} choice={choice} />
      </div>
      <div className="results">
        <div className="lab-state">
          <p className="spoken" role="status">
            {run.status.kind === 'ready' && 'The results are complete.'}
          </p>
          {run.status.kind === 'ready' ? (
            <Finished benchmark={benchmark} choice={choice} measured={measured} />
          ) : (
            <Progress doing={`Running at the ${choice.size} size`} {...run} />
          )}
        </div>
        {unmet.length > 0 && <ProblemList problems={unmet} />}
        {partial && run.status.kind !== 'running' && (
          <p className="partial">These results are partial: the run had not finished.</p>
        )}
        <MarkKey />
        <div className="lab-charts">
          {profiles.map((profile) => (
            <ProfileCard key={profile.id} profile={profile} designs={benchmark.designs} />
          ))}
          {charts.map((chart) => (
            <ChartCard
              key={chart.id}
              {...{ benchmark, choice, chart, partial }}
              onChoice={choose}
            />
          ))}
        </div>
        {caveat && <p className="notice">{caveat}</p>}
        {tables.map((table) => (
          <FigureTable key={table.id} table={table} designs={benchmark.designs} />
        ))}
      </div>
    </div>
  );
}
