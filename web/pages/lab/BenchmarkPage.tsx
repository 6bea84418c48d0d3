// The answer and its chart first. The rest is folded below them.
import { type JSX, type ReactNode, use, useEffect, useMemo, useState } from 'react';
import {
  type Benchmark,
  type ChartResult,
  caveatOf,
  mainChartOf,
  resultsOf,
} from '../../../lib/benchmark/index.ts';
import { lessonTitle } from '../../../lib/course/index.ts';
import { count, formatProblem } from '../../../lib/text/index.ts';
import { HostContext } from '../../figure/host.ts';
import { withTerms } from '../../narration/Terms.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { ProblemList } from '../../ui/Problems.tsx';
import { InApp } from '../lesson/Link.tsx';
import type { Source } from '../open/source.ts';
import { Answer } from './Answer.tsx';
import { ChartCard } from './ChartCard.tsx';
import { ChoiceForm, SizeChoice } from './ChoiceForm.tsx';
import { withCheckpoints } from './checkpoints.ts';
import { FigureTable } from './FigureTable.tsx';
import { Downloads, Embedding } from './Keep.tsx';
import type { Place } from './links.ts';
import { MarkKey } from './Mark.tsx';
import { Method, Workload } from './Method.tsx';
import { ProfileCard } from './ProfileCard.tsx';
import { Progress } from './Progress.tsx';
import { useMeasurements } from './useMeasurements.ts';
import { notePlace, WayContext } from './Way.tsx';

/** What is inside is drawn only once it has been opened. */
function Fold({
  title,
  open = false,
  children,
}: {
  title: string;
  open?: boolean;
  children: ReactNode;
}): JSX.Element {
  const [[opening], [opened, setOpened]] = [useState(open), useState(open)];
  return (
    <details className="fold" open={opening} onToggle={() => setOpened(true)}>
      <summary>
        <h2>{title}</h2>
      </summary>
      {opened && <div>{children}</div>}
    </details>
  );
}

function Story({
  benchmark: { story, lesson },
  file,
}: Pick<Props, 'benchmark' | 'file'>): JSX.Element {
  const title = use(InApp) ? lessonTitle(lesson) : undefined;
  return (
    <section className="lab-story" aria-label="The test">
      <p>{withTerms(story)}</p>
      <div>
        {title && (
          <a className="button" href={`#/lessons/${lesson}`}>
            See why, in the lesson “{title}”
          </a>
        )}
        {file && (
          <p className="cite">This benchmark is from {file.origin}, and not from mmscope.</p>
        )}
      </div>
    </section>
  );
}

interface Props {
  /** If it is a reader's own. */
  readonly file: Source | undefined;
  readonly benchmark: Benchmark;
  readonly opening: Place;
}

export function BenchmarkPage({ benchmark, opening, file }: Props): JSX.Element {
  const [way, inApp, host] = [use(WayContext), use(InApp), use(HostContext)];
  const [{ choice, picked }, setPlace] = useState(opening);
  const jobs = useMemo(() => withCheckpoints(benchmark, choice), [benchmark, choice]);
  const { measured, ...run } = useMeasurements(benchmark, jobs, choice);
  const { profiles, charts, tables, outcome } = useMemo(
    () => resultsOf(benchmark, choice, measured),
    [benchmark, choice, measured],
  );
  const failures = [...measured.values()].flatMap((it) => it.unmet);
  const unmet = [...new Map(failures.map((it) => [formatProblem(it), it])).values()];
  const caveat = caveatOf(choice);
  const { kind } = run.status;
  const main = charts.find(({ id }) => id === mainChartOf(benchmark)?.id);
  const others = charts.filter((it) => it !== main);

  useEffect(() => {
    // The card that led here may be far down the front page. A picked point shows itself.
    if (inApp && !opening.picked) scrollTo(0, 0);
  }, [inApp, opening]);
  useEffect(() => {
    host.onBenchmark?.();
  }, [host]);

  function move(next: Partial<Place>): void {
    const place = { choice, picked, ...next };
    setPlace(place);
    notePlace(way, place);
  }

  const card = (chart: ChartResult): JSX.Element => (
    <ChartCard
      key={chart.id}
      {...{ benchmark, choice, chart }}
      large={chart === main}
      partial={kind !== 'ready'}
      picked={picked?.chart === chart.id ? picked.at : undefined}
      onPick={(at) => move({ picked: { chart: chart.id, at } })}
      onChoice={(next) => move({ choice: next })}
    />
  );
  const instead = {
    running: `Running the test… ${Math.floor(run.progress * 100)}%`,
    ready: 'This run gives no answer: a figure that it needs has no value.',
  };

  return (
    <div className="lab">
      <Answer
        {...{ benchmark, outcome }}
        instead={
          kind === 'running' || kind === 'ready'
            ? instead[kind]
            : 'The run stopped before it had an answer.'
        }
      />
      {main && card(main)}
      <div className="lab-state">
        <SizeChoice {...{ benchmark, choice }} onChoice={(next) => move({ choice: next })} />
        <p className="spoken" role="status">
          {kind === 'ready' && 'The results are complete.'}
        </p>
        {kind === 'ready' ? (
          <div className="lab-progress">
            <span className="done">
              <Icon name="tick" /> Finished {count(measured.size, 'run')}
            </span>
            <Downloads {...{ benchmark, choice, measured }} />
          </div>
        ) : (
          <Progress doing={`Running at the ${choice.size} size`} {...run} />
        )}
      </div>
      {unmet.length > 0 && <ProblemList problems={unmet} />}
      {kind !== 'ready' && kind !== 'running' && (
        <p className="partial">These results are partial: the run had not finished.</p>
      )}
      <Story {...{ benchmark, file }} />
      <div className="lab-folds">
        {others.length + profiles.length > 0 && (
          <Fold
            title="More charts"
            open={!main || others.some(({ id }) => id === opening.picked?.chart)}
          >
            <div className="lab-charts">
              {profiles.map((profile) => (
                <ProfileCard key={profile.id} profile={profile} designs={benchmark.designs} />
              ))}
              {others.map(card)}
            </div>
          </Fold>
        )}
        {tables.length > 0 && (
          <Fold title="All the figures" open={!benchmark.finding}>
            <MarkKey />
            {caveat && <p className="notice">{caveat}</p>}
            {tables.map((table) => (
              <FigureTable key={table.id} table={table} designs={benchmark.designs} />
            ))}
          </Fold>
        )}
        {(benchmark.method.length > 0 || benchmark.finding) && (
          <Fold title="Method">
            <Method benchmark={benchmark} />
          </Fold>
        )}
        {(benchmark.parameters.length > 0 || inApp) && (
          <Fold title="Change the workload" open={Object.keys(opening.choice.changed).length > 0}>
            <ChoiceForm {...{ benchmark, choice }} onChoice={(next) => move({ choice: next })} />
            {inApp && <Workload {...{ benchmark, choice }} />}
          </Fold>
        )}
        {inApp && (
          <Fold title="Put it in a course page">
            <Embedding {...{ benchmark, choice }} text={file?.text} />
          </Fold>
        )}
      </div>
    </div>
  );
}
