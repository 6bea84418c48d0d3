// "Step into this moment": the run is replayed up to the work that a point measures, and traced for a while from there.

import { type JSX, useEffect, useMemo, useState } from 'react';
import {
  type Benchmark,
  type Choice,
  type Job,
  jobOfMoment,
  type Moment,
  NOT_STARTED,
  type Stretch,
  stretchOf,
  withUnit,
  writtenIn,
} from '../../../lib/benchmark/index.ts';
import type { View } from '../../../lib/lesson/index.ts';
import { splitLines } from '../../../lib/text/index.ts';
import { COUNTERS } from '../../../wasm/index.ts';
import type { Run } from '../../engine/engine.ts';
import { Figure } from '../../figure/Figure.tsx';
import { chooseStops } from '../../figure/player/stops.ts';
import { usePlayer } from '../../figure/player/usePlayer.ts';
import { Script } from '../../figure/Script.tsx';
import { useMoment } from '../../figure/useRun.ts';
import { ViewToggles } from '../../figure/ViewToggles.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { ProblemList } from '../../ui/Problems.tsx';
import { milestoneBefore } from './checkpoints.ts';
import { Progress } from './Progress.tsx';
import { measurementsOf } from './runner.ts';
import { useMeasurements } from './useMeasurements.ts';
import { PlaceLink } from './Way.tsx';

function Stepper({ run, opening }: { run: Run; opening: readonly View[] }): JSX.Element {
  const { outline } = run;
  const [views, setViews] = useState(opening);
  const [step, onStep] = useState(0);
  const stops = useMemo(
    () => chooseStops(outline, () => ({ views, pace: 'step' })),
    [outline, views],
  );
  const player = usePlayer({ outline, stops, step, onStep });
  const lines = useMemo(
    () =>
      splitLines(run.text).flatMap((text, index) =>
        /^\s*[^\s#]/.test(text) ? [{ text, line: index + 1 }] : [],
      ),
    [run],
  );
  return (
    <div className="workspace moment">
      <Script lines={lines} player={player} />
      <Figure
        run={run}
        player={player}
        views={views}
        toolbar={() => (
          <div className="toolbar">
            <ViewToggles views={views} onViews={setViews} folded />
          </div>
        )}
      />
    </div>
  );
}

interface JobProps {
  readonly benchmark: Benchmark;
  readonly job: Job;
}

function Replay({
  benchmark,
  job,
  stretch,
  views,
}: JobProps & { stretch: Stretch; views: readonly View[] }): JSX.Element {
  // With the values written in, the lines on show are the ones that run.
  const text = useMemo(() => writtenIn(benchmark.scenario, job.overrides), [benchmark, job]);
  const from = useMemo(() => {
    const { counter, to } = stretch;
    const operation = stretch.from?.operation ?? 0;
    return {
      operation,
      until: counter && { counter, before: to.operation },
      savedState: milestoneBefore(job, operation),
    };
  }, [job, stretch]);
  const { run, ...handle } = useMoment(text, job.overrides, from);
  const done = handle.status.kind === 'running' ? handle.status.steps : 0;
  return (
    <>
      <Progress
        doing="Running up to this moment"
        progress={done / (stretch.to.operation || 1)}
        {...handle}
      />
      {run?.outline.mistake && <ProblemList problems={[run.outline.mistake]} />}
      {run && <Stepper run={run} opening={views} />}
    </>
  );
}

/** A link names a point, and only a run can tell how many operations come before it. */
function Search({
  benchmark,
  job,
  moment,
  onFound,
}: JobProps & { moment: Moment; onFound(stretch: Stretch): void }): JSX.Element {
  const { measured, ...run } = useMeasurements(
    benchmark,
    useMemo(() => [job], [job]),
  );
  const found = stretchOf(moment, measured.get(job.key) ?? NOT_STARTED);
  useEffect(() => {
    if (found) onFound(found);
  });
  return <Progress doing="Looking for this moment" {...run} />;
}

function whereOf({ parameters }: Benchmark, { design, chart, at }: Moment): string {
  const swept = parameters.find(({ id }) => id === chart?.sweep?.parameter);
  return swept
    ? `${design.label}. ${swept.label}: ${withUnit(at, swept.unit)}.`
    : `${design.label}.`;
}

function whatOf({ from, counter, earlier }: Stretch): string {
  const when = `${withUnit((from?.time.elapsed ?? 0) / 1e9, 's')} into the run`;
  if (!counter) return `This is the work that led to your point, from ${when}.`;
  const what = `${counter} (${COUNTERS[counter].replace(/^[A-Z](?=[a-z]+\b)/, (it) => it.toLowerCase())})`;
  return earlier
    ? `At your point, ${what} stood still. This is where it last moved, after ${when}.`
    : `Here you see ${what} move, after ${when}.`;
}

interface Props {
  readonly benchmark: Benchmark;
  readonly choice: Choice;
  readonly moment: Moment;
}

export function MomentPage({ benchmark, choice, moment }: Props): JSX.Element {
  const job = useMemo(() => jobOfMoment(benchmark, choice, moment), [benchmark, choice, moment]);
  const [stretch, setStretch] = useState(() =>
    stretchOf(moment, measurementsOf([job]).get(job.key) ?? NOT_STARTED),
  );
  const { chart, at } = moment;
  return (
    <>
      <header className="moment-heading">
        <PlaceLink to={{ choice, picked: chart && { chart: chart.id, at } }}>
          <Icon name="previous" /> Back to the charts
        </PlaceLink>
        <h1>{benchmark.title}</h1>
        <p>
          {whereOf(benchmark, moment)} {stretch && whatOf(stretch)}
        </p>
      </header>
      {stretch ? (
        <Replay {...{ benchmark, job, stretch }} views={chart?.views ?? benchmark.views} />
      ) : (
        <Search {...{ benchmark, job, moment }} onFound={setStretch} />
      )}
    </>
  );
}
