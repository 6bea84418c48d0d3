// One chart: the simulated lines, the published ones beside them, and the way into a point.
import { type JSX, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import type { Benchmark, ChartResult, Line } from '../../../lib/benchmark/index.ts';
import {
  asOverrides,
  type Choice,
  designsRunFor,
  parseChoice,
  pick,
  withUnit,
} from '../../../lib/benchmark/index.ts';
import { withTerms } from '../../narration/Terms.tsx';
import { download } from '../../ui/download.ts';
import { Icon } from '../../ui/Icon.tsx';
import { chartSvg } from './chart-file.ts';
import { guideStyle, hueOf, styleOf } from './line-styles.ts';
import { Panel } from './Panel.tsx';
import type { PanelData } from './plot.ts';
import { PlaceLink } from './Way.tsx';

interface Props {
  readonly benchmark: Benchmark;
  readonly choice: Choice;
  readonly chart: ChartResult;
  /** Its run has not finished, or never will. */
  readonly partial: boolean;
  /** The page's own chart: taller, with its lines named on it. */
  readonly large: boolean;
  readonly picked?: number | undefined;
  /** Without these two, a point leads nowhere. */
  onPick?(at: number): void;
  onChoice?(choice: Choice): void;
}

/** The two share a y axis only at the published size, where their heights mean the same. */
function panelsOf(
  { designs, finding }: Benchmark,
  { size }: Choice,
  chart: ChartResult,
  large: boolean,
): [PanelData, ...PanelData[]] {
  const { x, y, lines, published, guides, stack, band } = chart;
  const styled = (list: readonly Line[]): PanelData['lines'] =>
    list.map((line) => ({ ...line, style: styleOf(line, list, designs) }));
  // Beside published figures, a reader must see at once which lines are ours.
  const named = (line: PanelData['lines'][number]): PanelData['lines'][number] => {
    const label = lines.length > 1 ? `Simulated: ${line.design.label}` : 'Simulated';
    return large && finding ? { ...line, design: { ...line.design, label } } : line;
  };
  const simulated = {
    caption: '',
    x,
    y,
    lines: [
      ...styled(lines).map(named),
      ...guides.map((line, index) => ({ ...line, style: guideStyle(index) })),
    ],
    stack,
    band,
    alsoFit: [],
    alsoSpan: [],
    large,
    marks: chart.marks.map((mark) => ({
      ...mark,
      hue: mark.design ? hueOf(designs.findIndex(({ id }) => id === mark.design)) : 'hue-none',
    })),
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
      large,
      band: undefined,
      alsoFit: equal ? lines : [],
      alsoSpan: chart.sweep ? lines : [],
    },
  ];
}

export function ChartCard({
  benchmark,
  choice,
  chart,
  partial,
  large,
  picked,
  onPick,
  onChoice,
}: Props): JSX.Element {
  const card = useRef<HTMLElement>(null);
  const panels = useMemo(
    () => panelsOf(benchmark, choice, chart, large),
    [benchmark, choice, chart, large],
  );
  const [simulated, published] = panels;
  const { sweep } = chart;
  const [cameBack] = useState(picked !== undefined);
  useEffect(() => {
    if (!cameBack) return;
    // After the app has put a new page at its top.
    const frame = requestAnimationFrame(() => {
      card.current?.scrollIntoView({ block: large ? 'end' : 'center' });
      card.current?.querySelector<HTMLElement>('.plot')?.focus({ preventScroll: true });
    });
    return () => cancelAnimationFrame(frame);
  }, [cameBack, large]);

  function runWith(parameter: string, value: number): ReactNode {
    const given = asOverrides({ ...choice.changed, [parameter]: value });
    const unit = benchmark.parameters.find(({ id }) => id === parameter)?.unit ?? '';
    return (
      <button
        type="button"
        className="quiet"
        onClick={() => onChoice?.(parseChoice(benchmark, choice.size, given))}
      >
        Use {withUnit(value, unit)} in the other charts and tables
      </button>
    );
  }

  function stepInto(at: number): ReactNode {
    const own = pick(benchmark.charts, chart.id, 'chart');
    // A design that the chart is only measured against has no line, but has the moment.
    const reached = designsRunFor(benchmark, own).filter(({ id }) =>
      chart.lines.every(
        ({ design, points }) => design.id !== id || points.some((it) => it.at === at),
      ),
    );
    return (
      <>
        <p>Step into this moment:</p>
        {reached.map((design) => (
          <PlaceLink
            key={design.id}
            label={`Step into this moment: ${design.label}`}
            to={{ choice, moment: { design, at, chart: own } }}
          >
            {design.label}
          </PlaceLink>
        ))}
        {sweep && runWith(sweep.parameter, at)}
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
      className={`lab-chart${large ? ' large' : published ? ' wide' : ''}`}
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
          hint={`${sweep ? 'Each point is a whole run. ' : ''}Pick a point to watch the kernel do that work.`}
          {...(onPick && { actions: stepInto, picking: { picked, onPick } })}
        />
        {published && <Panel name={`${chart.title}, as published`} data={published} />}
      </div>
    </section>
  );
}
