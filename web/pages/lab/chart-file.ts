// A chart as a file that stands alone: with its title, its key, and the run that it came from.
import type { Benchmark } from '../../../lib/benchmark/index.ts';
import {
  asOverrides,
  bandText,
  type Choice,
  lineName,
  parametersOf,
} from '../../../lib/benchmark/index.ts';
import { formatSettings } from '../../../lib/link/index.ts';
import { element, stillSvg } from '../../stage/still.ts';
import { PATCH_PATH, symbolPath } from './line-styles.ts';
import { drawPanel, heightOf, type PanelData } from './plot.ts';

const WIDTH = 720;
const MARGIN = 16;
const TOP = 48;
const LEADING = 20;

function keyOf(panel: PanelData): SVGElement[] {
  const { lines, stack, band, x } = panel;
  const label = (text: string): SVGElement => element('text', { x: 24, y: 4 }, text);
  const entries = (stack ? lines.toReversed() : lines).map((line) => {
    const { hue, dash, shade } = line.style;
    const name = label(`${lineName(line)} (${line.kind})`);
    if (stack) {
      const fill = { fill: 'var(--hue)', 'fill-opacity': shade };
      return [element('path', { class: hue, d: PATCH_PATH, ...fill }), name];
    }
    return [
      element('path', {
        class: hue,
        d: 'M-16 0h32',
        stroke: 'var(--hue)',
        'stroke-width': 2,
        'stroke-dasharray': dash,
      }),
      element('path', { class: hue, d: symbolPath(line.style), fill: 'var(--hue)' }),
      name,
    ];
  });
  if (band) {
    const patch = element('path', { d: PATCH_PATH, fill: 'var(--wash)' });
    entries.push([patch, label(`${bandText(band, x.unit)} (${band.kind})`)]);
  }
  return entries.map((parts, index) =>
    element(
      'g',
      {
        transform: `translate(16 ${heightOf(panel, WIDTH) + (index + 0.7) * LEADING})`,
        'text-anchor': 'start',
      },
      ...parts,
    ),
  );
}

/** It is drawn for a moment inside `within`, whose styles give it its colours. */
export function chartSvg(
  within: Element,
  benchmark: Benchmark,
  choice: Choice,
  title: string,
  panels: readonly PanelData[],
): string {
  const keys = panels.map(keyOf);
  const width = MARGIN + panels.length * (WIDTH + MARGIN);
  const height =
    TOP +
    Math.max(...panels.map((it) => heightOf(it, WIDTH))) +
    (Math.max(...keys.map((key) => key.length)) + 0.5) * LEADING;
  const sheet = element(
    'svg',
    { viewBox: `0 0 ${width} ${height}`, fill: 'currentColor' },
    element('text', { x: MARGIN, y: 26, 'font-size': 16, 'font-weight': 700 }, title),
    ...panels.map((panel, index) =>
      element(
        'g',
        {
          transform: `translate(${MARGIN + index * (WIDTH + MARGIN)} ${TOP})`,
          'font-size': 12,
          'text-anchor': 'middle',
        },
        ...drawPanel(panel, WIDTH).svg.querySelectorAll(':scope > :not(style)'),
        element('text', { x: WIDTH / 2, y: 0, 'font-weight': 700 }, panel.caption),
        ...(keys[index] ?? []),
      ),
    ),
  );
  const parameters = formatSettings(asOverrides(parametersOf(benchmark, choice)));
  within.append(sheet);
  try {
    return stillSvg(
      [{ title: '', parts: [sheet as SVGSVGElement] }],
      `${benchmark.title}, simulated by mmscope at the ${choice.size} size${parameters ? ` with ${parameters}` : ''}.`,
    );
  } finally {
    sheet.remove();
  }
}
