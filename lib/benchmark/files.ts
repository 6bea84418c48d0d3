// Results as JSON and as CSV. Outside programs read both, so fields are added and never changed.
import { type CsvRecord, formatCsv } from '../text/index.ts';
import type { Benchmark, Size } from './benchmark.ts';
import { type Choice, jobOf, parametersOf } from './plan.ts';
import type { ProfileResult } from './profile.ts';
import {
  type ChartResult,
  type Measurements,
  type Results,
  resultsOf,
  type TableResult,
} from './results.ts';

function chartsOf({ charts }: Results): object[] {
  return charts.map(({ id, title, x, y, lines, published, guides, band, marks }) => ({
    id,
    title,
    x: { label: x.label, unit: x.unit },
    y: { label: y.label, unit: y.unit },
    lines: [...lines, ...published].map(({ design, label, kind, points }) => ({
      design: design.id,
      label,
      kind,
      points: points.map((point) => [point.x, point.y]),
    })),
    band: band ?? null,
    marks,
    guides: guides.map(({ design, kind, points }) => ({
      label: design.label,
      kind,
      points: points.map((point) => [point.x, point.y]),
    })),
  }));
}

function tablesOf({ tables }: Results): object[] {
  return tables.map(({ id, title, rows }) => ({
    id,
    title,
    rows: rows.map(({ id, label, unit, kind, simulated, published, ranges, note }) => ({
      id,
      label,
      unit,
      kind,
      simulated,
      published,
      note,
      published_ranges: ranges,
    })),
  }));
}

function profilesOf({ profiles }: Results): object[] {
  return profiles.map(({ id, title, highlight, rankings }) => ({
    id,
    title,
    kind: 'modelled',
    highlight: highlight ?? null,
    rankings: rankings.map(({ design, functions, user }) => ({
      design: design.id,
      functions,
      user: { seconds: user.seconds, percent: user.percent },
    })),
  }));
}

export function toJson(benchmark: Benchmark, choice: Choice, measured: Measurements): string {
  const results = resultsOf(benchmark, choice, measured);
  const designs = benchmark.designs.map((design) => ({
    id: design.id,
    label: design.label,
    settings: design.settings,
    samples: measured
      .get(jobOf(benchmark, choice, design).key)
      ?.samples.map(({ name, counters, time }) => ({ name, counters, time })),
  }));
  const report = {
    id: benchmark.id,
    title: benchmark.title,
    source: benchmark.source,
    size: choice.size,
    parameters: parametersOf(benchmark, choice),
    tables: tablesOf(results),
    charts: chartsOf(results),
    designs,
    profiles: profilesOf(results),
    finding: results.outcome ? { question: benchmark.finding?.question, ...results.outcome } : null,
  };
  return `${JSON.stringify(report, null, 2)}\n`;
}

function tableRecords({ id, rows }: TableResult, size: Size): CsvRecord[] {
  return rows.flatMap(({ label, kind, published, ranges, simulated, unit }) => {
    const given = (name: string, design: string, value: number): CsvRecord => [
      id,
      name,
      design,
      'published',
      'published',
      '',
      value,
      unit,
    ];
    return [
      ...Object.entries(published).map(([design, value]) => given(label, design, value)),
      ...Object.entries(ranges).flatMap(([design, [from, to]]) => [
        given(`${label}, from`, design, from),
        given(`${label}, to`, design, to),
      ]),
      ...Object.entries(simulated).map(([design, value]) => [
        id,
        label,
        design,
        kind,
        size,
        '',
        value,
        unit,
      ]),
    ];
  });
}

function chartRecords(chart: ChartResult, chosen: Size): CsvRecord[] {
  const lines = [...chart.lines, ...chart.published, ...chart.guides];
  return lines.flatMap(({ label, design, kind, points }) => {
    const size = kind === 'published' ? kind : chosen;
    const name = design.id ? label || chart.y.label : design.label;
    return points.map(({ x, y }) => [chart.id, name, design.id, kind, size, x, y, chart.y.unit]);
  });
}

/** A range is two lines. */
const markRecords = ({ id, marks, y: { unit } }: ChartResult): CsvRecord[] =>
  marks.flatMap(({ label, design = '', x = '', y = '' }) =>
    [y].flat().map((value) => [id, label, design, 'published', 'published', x, value, unit]),
  );

function profileRecords({ id, rankings }: ProfileResult, size: Size): CsvRecord[] {
  return rankings.flatMap(({ design, functions, user }) =>
    [...functions, user].map(({ name, rank = '', seconds }) => [
      id,
      name,
      design.id,
      'modelled',
      size,
      rank,
      seconds,
      's',
    ]),
  );
}

/** Those that were changed, without which the figures would pass for the usual run's. */
function parameterRecords({ parameters }: Benchmark, { size, changed }: Choice): CsvRecord[] {
  return Object.entries(changed).map(([id, value]) => {
    const unit = parameters.find((it) => it.id === id)?.unit ?? '';
    return ['parameter', id, '', 'changed', size, '', value, unit];
  });
}

/** One figure a line. Each names its size, as a published one keeps its own in a quick run. */
export function toCsv(benchmark: Benchmark, choice: Choice, measured: Measurements): string {
  const { tables, charts, profiles } = resultsOf(benchmark, choice, measured);
  return formatCsv([
    ['figure', 'label', 'design', 'kind', 'size', 'x', 'value', 'unit'],
    ...tables.flatMap((table) => tableRecords(table, choice.size)),
    ...charts.flatMap((chart) => [...chartRecords(chart, choice.size), ...markRecords(chart)]),
    ...profiles.flatMap((profile) => profileRecords(profile, choice.size)),
    ...parameterRecords(benchmark, choice),
  ]);
}
