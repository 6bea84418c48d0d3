// "Step into this moment": the run is replayed up to a sample, and traced for a while from there.

import { type JSX, useEffect, useMemo, useState } from 'react';
import type { Benchmark } from '../../../lib/benchmark/index.ts';
import {
  type Choice,
  type Job,
  jobOf,
  NOT_STARTED,
  type Sample,
  withOverrides,
  withUnit,
} from '../../../lib/benchmark/index.ts';
import type { View } from '../../../lib/lesson/index.ts';
import { count, splitLines } from '../../../lib/text/index.ts';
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
import { benchmarkLink, type Moment } from './links.ts';
import { Progress } from './Progress.tsx';
import { measurementsOf } from './runner.ts';
import { useMeasurements } from './useMeasurements.ts';

const curveOf = (job: Job): Sample[] =>
  (measurementsOf([job]).get(job.key) ?? NOT_STARTED).samples.filter(({ name }) => !name);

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
            <ViewToggles views={views} onViews={setViews} />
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

function Replay({ benchmark, job, sample }: JobProps & { sample: Sample }): JSX.Element {
  // With the values written in, the lines on show are the ones that run.
  const text = useMemo(() => withOverrides(benchmark.scenario, job.overrides), [benchmark, job]);
  const { operation } = sample;
  const from = useMemo(
    () => ({ operation, savedState: milestoneBefore(job, operation) }),
    [job, operation],
  );
  const { run, ...handle } = useMoment(text, from);
  const done = handle.status.kind === 'running' ? handle.status.steps : 0;
  return (
    <>
      <Progress doing="Running up to this moment" progress={done / operation} {...handle} />
      {run?.outline.mistake && <ProblemList problems={[run.outline.mistake]} />}
      {run && <Stepper run={run} opening={benchmark.views} />}
    </>
  );
}

/** A link names a sample, and only a run can tell how many operations come before it. */
function Search({
  benchmark,
  job,
  number,
  onFound,
}: JobProps & { number: number; onFound(sample: Sample): void }): JSX.Element {
  const { measured: _, ...run } = useMeasurements(
    benchmark.scenario,
    useMemo(() => [job], [job]),
  );
  const curve = curveOf(job);
  const found = curve[number - 1];
  useEffect(() => {
    if (found) onFound(found);
  });
  if (found || run.status.kind !== 'ready')
    return (
      <Progress
        doing="Looking for this moment"
        {...run}
        progress={Math.min(1, curve.length / number)}
      />
    );
  return (
    <ProblemList problems={[{ message: `this run has only ${count(curve.length, 'moment')}` }]} />
  );
}

interface Props {
  readonly benchmark: Benchmark;
  readonly choice: Choice;
  readonly moment: Moment;
}

export function MomentPage({ benchmark, choice, moment: { design, number } }: Props): JSX.Element {
  const job = useMemo(() => jobOf(benchmark, choice, design), [benchmark, choice, design]);
  const [sample, setSample] = useState(() => curveOf(job)[number - 1]);
  return (
    <>
      <header className="moment-heading">
        <a className="button" href={benchmarkLink(benchmark, choice)}>
          <Icon name="previous" /> Back to the charts
        </a>
        <h1>{benchmark.title}</h1>
        <p>
          {design.label}, {choice.size} size
          {sample && `, from ${withUnit(sample.time.elapsed / 1e9, 's')} into the run`}
        </p>
      </header>
      {sample ? (
        <Replay {...{ benchmark, job, sample }} />
      ) : (
        <Search {...{ benchmark, job, number }} onFound={setSample} />
      )}
    </>
  );
}
