// One chart: the simulated lines, the published ones beside them, and the way into a point.
import { type JSX, type ReactNode, useMemo, useRef } from 'react';
import type { Benchmark, ChartResult, Line } from '../../../lib/benchmark/index.ts';
import { asOverrides, type Choice, parseChoice, withUnit } from '../../../lib/benchmark/index.ts';
import { withTerms } from '../../narration/Terms.tsx';
import { download } from '../../ui/download.ts';
import { Icon } from '../../ui/Icon.tsx';
import { chartSvg } from './chart-file.ts';
import { guideStyle, styleOf } from './line-styles.ts';
import { benchmarkLink } from './links.ts';
import { Panel } from './Panel.tsx';
import type { PanelData } from './plot.ts';

interface Props {
  readonly benchmark: Benchmark;
  readonly choice: Choice;
  readonly chart: ChartResult;
  /** Its run has not finished, or never will. */
  readonly partial: boolean;
  onChoice(choice: Choice): void;
}

/** The two share a y axis only at the published size, where their heights mean the same. */
function panelsOf(
  { designs }: Benchmark,
  { size }: Choice,
  chart: ChartResult,
): [PanelData, ...PanelData[]] {
  const { x, y, lines, published, guides, stack, band } = chart;
  const styled = (list: readonly Line[]): PanelData['lines'] =>
    list.map((line) => ({ ...line, style: styleOf(line, list, designs) }));
  const simulated = {
    caption: '',
    x,
    y,
    lines: [
      ...styled(lines),
      ...guides.map((line, index) => ({ ...line, style: guideStyle(index) })),
    ],
    stack,
    band,
    alsoFit: [],
    alsoSpan: [],
  };
  if (published.length === 0) return [simulated];
  const equal = size === 'published';
  return [
    { ...simulated, caption: `Simulated, at the ${size} size`, alsoFit: equal ? published : [] },
    {
      caption: equal ? 'Published' : 'Published: a larger test, on its own scale',
      x,
      y,
      lines: styled(published),
      stack: false,
      band: undefined,
      alsoFit: equal ? lines : [],
      alsoSpan: chart.sweep ? lines : [],
    },
  ];
}

export function ChartCard({ benchmark, choice, chart, partial, onChoice }: Props): JSX.Element {
  const card = useRef<HTMLElement>(null);
  const panels = useMemo(() => panelsOf(benchmark, choice, chart), [benchmark, choice, chart]);
  const [simulated, published] = panels;
  const { sweep } = chart;

  function runWith(value: number): ReactNode {
    const given = asOverrides({ ...choice.changed, ...(sweep && { [sweep.parameter]: value }) });
    const unit = benchmark.parameters.find(({ id }) => id === sweep?.parameter)?.unit ?? '';
    return (
      <button type="button" onClick={() => onChoice(parseChoice(benchmark, choice.size, given))}>
        Use {withUnit(value, unit)} in the other charts and tables
      </button>
    );
  }

  function stepInto(number: number): ReactNode {
    const reached = benchmark.designs.filter(({ id }) =>
      chart.lines.some(
        ({ design, points }) => design.id === id && points.some(({ at }) => at === number),
      ),
    );
    return (
      <>
        <p>Step into this moment:</p>
        {reached.map((design) => (
          <a
            key={design.id}
            className="button"
            aria-label={`Step into this moment: ${design.label}`}
            href={benchmarkLink(benchmark, choice, { design, number })}
          >
            {design.label}
          </a>
        ))}
      </>
    );
  }

  function save(): void {
    if (!card.current) return;
    const svg = chartSvg(
      card.current,
      benchmark,
      choice,
      partial ? `${chart.title} (partial: the run had not finished)` : chart.title,
      panels,
    );
    download(
      `${benchmark.id}-${chart.id}-${choice.size}${partial ? '-partial' : ''}.svg`,
      new Blob([svg], { type: 'image/svg+xml' }),
    );
  }

  return (
    <section
      ref={card}
      className={published ? 'lab-chart wide' : 'lab-chart'}
      aria-label={chart.title}
    >
      <header>
        <h2>{chart.title}</h2>
        <button
          type="button"
          className="quiet"
          aria-label={`Download as SVG: ${chart.title}`}
          onClick={save}
        >
          <Icon name="download" /> SVG
        </button>
        <p>{withTerms(chart.about)}</p>
      </header>
      <div className="lab-panels">
        <Panel
          name={chart.title}
          data={simulated}
          hint={
            sweep
              ? 'Each point is a whole run. Pick one.'
              : 'Pick a point to step into that moment.'
          }
          actions={sweep ? runWith : stepInto}
        />
        {published && <Panel name={`${chart.title}, as published`} data={published} />}
      </div>
    </section>
  );
}
