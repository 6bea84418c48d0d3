// Any counter of the playground's scenario, charted over time or over one of its parameters.
import { type JSX, useMemo } from 'react';
import {
  type Benchmark,
  benchmarkOf,
  type ChartResult,
  type Design,
  EXPERIMENT,
  experimentJobs,
  parametersIn,
  QUANTITIES,
  resultsOf,
  toCsv,
} from '../../../lib/benchmark/index.ts';
import { formatSettings } from '../../../lib/link/index.ts';
import type { Overrides } from '../../../lib/scenario/index.ts';
import { InputError, type Problem } from '../../../lib/text/index.ts';
import { download } from '../../ui/download.ts';
import { Icon } from '../../ui/Icon.tsx';
import { ProblemList } from '../../ui/Problems.tsx';
import { ChartCard } from '../lab/ChartCard.tsx';
import { Progress } from '../lab/Progress.tsx';
import { useMeasurements } from '../lab/useMeasurements.ts';
import '../../styles/lab.css';

interface Props {
  readonly scenario: string;
  readonly settings: Overrides;
  readonly compare: Overrides | undefined;
  /** The playground keeps this, since the chart goes away while a second machine starts. */
  readonly wanted: Wanted;
  onWanted(wanted: Wanted): void;
}

/** With no `parameter`, the chart is over time. */
export type Wanted = Readonly<Record<'quantity' | 'parameter' | 'values', string>>;

const UNITS = ['s', 'ms', 'µs', 'ns'];

/** A small scenario lasts microseconds, which in seconds would be all zeros. */
function inHandyUnits(chart: ChartResult): ChartResult {
  const points = chart.lines.flatMap((line) => line.points);
  const [x, y] = (['x', 'y'] as const).map((key) => {
    const most = Math.max(0, ...points.map((it) => it[key]));
    const power = Math.max(
      0,
      UNITS.findIndex((_, index) => most * 1000 ** index >= 1),
    );
    return chart[key].unit === 's' ? power : 0;
  }) as [number, number];
  return {
    ...chart,
    x: { ...chart.x, unit: chart.x.unit && (UNITS[x] ?? '') },
    y: { ...chart.y, unit: chart.y.unit && (UNITS[y] ?? '') },
    lines: chart.lines.map((line) => ({
      ...line,
      points: line.points.map((it) => ({ ...it, x: it.x * 1000 ** x, y: it.y * 1000 ** y })),
    })),
  };
}

function Measured({ benchmark }: { benchmark: Benchmark }): JSX.Element {
  const jobs = useMemo(() => experimentJobs(benchmark), [benchmark]);
  const { measured, ...run } = useMeasurements(benchmark, jobs, EXPERIMENT);
  const charts = useMemo(
    () => resultsOf(benchmark, EXPERIMENT, measured).charts.map(inHandyUnits),
    [benchmark, measured],
  );
  const ready = run.status.kind === 'ready';
  const save = (): void =>
    download('chart.csv', new Blob([toCsv(benchmark, EXPERIMENT, measured)], { type: 'text/csv' }));
  return (
    <>
      {charts.map((chart) => (
        <ChartCard
          key={chart.id}
          {...{ benchmark, chart }}
          choice={EXPERIMENT}
          partial={!ready}
          large
        />
      ))}
      {ready ? (
        <div className="lab-progress">
          <button type="button" aria-label="Download as CSV" onClick={save}>
            <Icon name="download" /> CSV
          </button>
        </div>
      ) : (
        <Progress doing="Running" {...run} />
      )}
    </>
  );
}

function designsOf(settings: Overrides, compare: Overrides | undefined): Design[] {
  const own = { id: 'own', label: 'Your scenario', settings };
  return compare
    ? [
        own,
        {
          id: 'other',
          label: `With ${formatSettings(compare)}`,
          settings: { ...settings, ...compare },
        },
      ]
    : [own];
}

function orProblems<T>(make: () => T): T | { problems: readonly Problem[] } {
  try {
    return make();
  } catch (error) {
    if (error instanceof InputError) return { problems: error.problems };
    throw error;
  }
}

const around = (value: number): string =>
  [...new Set([1 / 4, 1 / 2, 1, 2, 4].map((times) => Math.ceil(Math.max(1, value) * times)))].join(
    ' ',
  );

export default function Experiment({
  scenario,
  settings,
  compare,
  wanted,
  onWanted,
}: Props): JSX.Element {
  const { quantity } = wanted;
  const parameters = useMemo(() => parametersIn(scenario, settings), [scenario, settings]);
  const sweep = Object.hasOwn(parameters, wanted.parameter) ? wanted : undefined;
  const made = useMemo(
    () =>
      orProblems(() =>
        benchmarkOf({ scenario, quantity, sweep, designs: designsOf(settings, compare) }),
      ),
    [scenario, quantity, sweep, settings, compare],
  );
  return (
    <section className="experiment" aria-label="Chart">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onWanted({ ...wanted, values: String(new FormData(event.currentTarget).get('values')) });
        }}
      >
        <label>
          Chart{' '}
          <select
            value={quantity}
            onChange={({ target }) => onWanted({ ...wanted, quantity: target.value })}
          >
            {QUANTITIES.toSorted().map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <label>
          over{' '}
          <select
            value={sweep?.parameter ?? ''}
            onChange={({ target: { value } }) =>
              onWanted({ quantity, parameter: value, values: around(parameters[value] ?? 1) })
            }
          >
            <option value="">time</option>
            {Object.keys(parameters).map((name) => (
              <option key={name} value={name}>
                the parameter {name}
              </option>
            ))}
          </select>
        </label>
        {sweep && (
          <>
            <label>
              at the values{' '}
              <input key={sweep.parameter} name="values" type="text" defaultValue={sweep.values} />
            </label>
            <button type="submit">Run</button>
          </>
        )}
      </form>
      {'problems' in made ? (
        <ProblemList problems={made.problems} />
      ) : (
        <Measured benchmark={made} />
      )}
      <p className="cite">
        {Object.keys(parameters).length === 0 && (
          <>
            To try many values, start the scenario with a line such as <code>param pages 4</code>,
            and write <code>{'{pages}'}</code> for the number.{' '}
          </>
        )}
        {!compare && 'For a second line, choose a setting under “Side by side with”.'}
      </p>
    </section>
  );
}
