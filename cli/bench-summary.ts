// The readable form of a benchmark's results. A chart becomes a short table.
import {
  abridge,
  type Benchmark,
  bandText,
  type ChartResult,
  type Choice,
  caveatOf,
  cellsOf,
  columnsOf,
  type Design,
  formatFigure,
  KIND_MEANINGS,
  type Line,
  labelled,
  lineName,
  type Measurements,
  type ProfileResult,
  parametersOf,
  resultsOf,
  sliceCells,
  type TableResult,
  VERDICT_NAMES,
  withUnit,
} from '../lib/benchmark/index.ts';
import { columns, wrapLines } from '../lib/text/index.ts';

const WIDTH = 100;
/** Of each line of a chart. JSON and CSV have them all. */
const MAX_POINTS = 6;

function wrap(text: string, indent = ''): string[] {
  return wrapLines(text, WIDTH - indent.length).map((line) => indent + line);
}

/** The first `words` columns are text, and the rest are numbers. */
function align(rows: readonly (readonly string[])[], words: number): string[] {
  return columns(rows, (column) => column >= words).map((line) => `  ${line}`.trimEnd());
}

function formatTable(table: TableResult, designs: readonly Design[]): string[] {
  const groups = table.rows.map((row) =>
    cellsOf(table, row, designs).map(({ kind, cells }, index) => [
      index === 0 ? labelled(row) : '',
      kind,
      ...cells,
    ]),
  );
  const [heading = '', ...lines] = align(
    [['', '', ...columnsOf(table, designs)], ...groups.flat()],
    2,
  );
  const body = table.rows.flatMap(({ note }, index) => [
    ...lines.splice(0, groups[index]?.length),
    ...wrap(note, '      '),
  ]);
  return [table.title, ...wrap(table.about, '  '), heading, ...body];
}

function formatChart(chart: ChartResult): string[] {
  function rowsOf({ points, kind, ...line }: Line): string[][] {
    const every = chart.sweep ? 1 : Math.ceil(points.length / MAX_POINTS);
    const shown = points.filter((_, index) => (points.length - 1 - index) % every === 0);
    return [
      [labelled(chart.x), '', ...shown.map(({ x }) => formatFigure(x))],
      [lineName({ points, kind, ...line }), kind, ...shown.map(({ y }) => formatFigure(y))],
    ];
  }
  const pairs = [...chart.lines, ...chart.guides, ...chart.published].map(rowsOf);
  // Lines that share their x values share the row that gives them.
  const rows = pairs.flatMap((pair, index) =>
    String(pair[0]) === String(pairs[index - 1]?.[0]) ? pair.slice(1) : pair,
  );
  const band = chart.band ? [`  ${bandText(chart.band, chart.x.unit)} (${chart.band.kind})`] : [];
  const marks = chart.marks.map(({ label, x, y }) => {
    const values = [
      [y ?? []]
        .flat()
        .map((it) => formatFigure(it))
        .join(' to '),
      x === undefined ? '' : `at ${formatFigure(x)}`,
    ];
    return `  ${label} (published: ${values.join(' ').trim()})`;
  });
  return [`${chart.title}: ${labelled(chart.y)}`, ...align(rows, 2), ...band, ...marks];
}

/** The designs come one below another, and an arrow marks the highlighted function. */
function formatProfile(profile: ProfileResult): string[] {
  const rankings = profile.rankings.flatMap((ranking) => {
    const { shown, rest } = abridge(profile, ranking);
    const rows = [...shown, ...(rest ? [rest] : []), ranking.user].map((slice) => [
      ...sliceCells(slice),
      slice.name === profile.highlight ? '<--' : '',
    ]);
    return [`  ${ranking.design.label}`, ...align(rows, 2).map((line) => `  ${line}`)];
  });
  return [`${profile.title} (modelled)`, ...wrap(profile.about, '  '), ...rankings];
}

export function formatResults(
  benchmark: Benchmark,
  choice: Choice,
  measured: Measurements,
): string {
  const { profiles, charts, tables, outcome } = resultsOf(benchmark, choice, measured);
  const values = parametersOf(benchmark, choice);
  const parameters = benchmark.parameters.map(({ id, label, unit, basis }) => [
    id,
    withUnit(values[id], unit),
    id in choice.changed ? 'changed' : basis,
    label,
  ]);
  const blocks = [
    [benchmark.title, ...wrap(benchmark.finding?.question ?? '', '  ')],
    outcome
      ? [
          ...wrap(outcome.answer, '  '),
          ...wrap(`${VERDICT_NAMES[outcome.verdict]}. ${outcome.reason}`, '  '),
        ]
      : [],
    [...wrap(benchmark.story, '  '), ...wrap(`Source: ${benchmark.source.title}`, '  ')],
    [
      ...wrap(`Size: ${choice.size}. ${benchmark.sizes[choice.size].about}`),
      ...align(parameters, 4),
    ],
    wrap(caveatOf(choice) ?? ''),
    ...profiles.map(formatProfile),
    ...charts.map(formatChart),
    ...tables.map((table) => formatTable(table, benchmark.designs)),
    ...benchmark.method.map((paragraph) => wrap(paragraph)),
    align(Object.entries(KIND_MEANINGS), 2),
  ];
  return `${blocks.flatMap((lines) => lines.join('\n') || []).join('\n\n')}\n`;
}

export function formatList(benchmarks: readonly Benchmark[]): string {
  return benchmarks
    .flatMap(({ id, title, summary }) => [`${id}: ${title}`, ...wrap(summary, '  ')])
    .join('\n');
}
