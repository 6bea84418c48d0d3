// One panel of a chart, drawn by Observable Plot. Its colours come from the page's styles.
import * as Plot from '@observablehq/plot';
import type { Axis } from '../../wasm/src/benchmark/benchmark.ts';
import { labelled } from '../../wasm/src/benchmark/present.ts';
import type { Band, Line, Point } from '../../wasm/src/benchmark/results.ts';
import { type Pen, SYMBOL_RADIUS } from './pens.ts';

export interface PanelData {
  /** Empty unless it has another beside it. */
  readonly caption: string;
  readonly x: Axis;
  readonly y: Axis;
  readonly lines: readonly (Line & { readonly pen: Pen })[];
  readonly band: Band | undefined;
  /** The y axis also makes room for these, so that two panels can share it. */
  readonly alsoFit: readonly Line[];
}

export interface Drawn {
  readonly svg: SVGSVGElement;
  /** In pixels. */
  place(point: Point): { readonly x: number; readonly y: number };
}

export const HEIGHT = 250;
export const MARGINS = { marginTop: 28, marginRight: 18, marginBottom: 42, marginLeft: 46 };
/** On a long curve, only some points get a symbol. */
const SYMBOLS_PER_LINE = 12;

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

/** A linear axis starts at 0, so that heights can be compared. */
function domainOf({ scale }: Axis, values: readonly number[]): [number, number] {
  const shown = scale === 'log' ? values.filter((it) => it > 0) : [0, ...values];
  const low = shown.reduce((least, it) => Math.min(least, it), shown[0] ?? 1);
  const high = shown.reduce((most, it) => Math.max(most, it), low);
  return [low, high > low ? high : low + 1];
}

/** 1, 2, 5, 10…, or only the powers of ten if those would be too many. */
function logTicks([low, high]: [number, number]): number[] {
  const first = Math.floor(Math.log10(low));
  const decades = Math.ceil(Math.log10(high)) - first + 1;
  return Array.from({ length: decades }, (_, index) => 10 ** (first + index))
    .flatMap((power) => (decades > 5 ? [power] : [power, 2 * power, 5 * power]))
    .filter((it) => it >= low && it <= high);
}

function scaleOf(axis: Axis, values: readonly number[], ticks: number): Plot.ScaleOptions {
  const domain = domainOf(axis, values);
  return {
    type: axis.scale,
    domain,
    label: labelled(axis),
    labelArrow: 'none',
    tickFormat: (value: number) =>
      domain[1] < 10_000 ? value.toLocaleString('en') : COMPACT.format(value),
    ...(axis.scale === 'log' ? { ticks: logTicks(domain), inset: 6 } : { ticks, nice: true }),
  };
}

/** Lines take turns with their symbols, so that one that lies under another still shows. */
function marksOf({ points, pen }: PanelData['lines'][number], turn: number): Plot.Markish[] {
  const every = Math.ceil(points.length / SYMBOLS_PER_LINE);
  const marked = points.filter((_, index) => (index + turn * Math.floor(every / 2)) % every === 0);
  const common = { x: 'x', y: 'y', className: pen.hue };
  return [
    Plot.line(points, {
      ...common,
      stroke: 'var(--hue)',
      strokeWidth: 2,
      strokeDasharray: pen.dash,
      strokeLinecap: 'butt',
    }),
    Plot.dot(marked, { ...common, fill: 'var(--hue)', symbol: pen.symbol, r: SYMBOL_RADIUS }),
  ];
}

export function drawPanel({ x, y, lines, band, alsoFit }: PanelData, width: number): Drawn {
  const points = lines.flatMap((line) => line.points);
  const empty = points.length === 0;
  const xs = [...points.map((it) => it.x), ...(band ? [band.from, band.to] : [])];
  const ys = [...points, ...alsoFit.flatMap((line) => line.points)].map((it) => it.y);
  const plot = Plot.plot({
    ...MARGINS,
    width,
    height: HEIGHT,
    axis: !empty,
    style: { fontFamily: 'inherit', fontSize: '12px' },
    x: { ...scaleOf(x, xs, width / 90), labelAnchor: 'center', labelOffset: 38 },
    y: { ...scaleOf(y, ys, 5), grid: !empty, tickSize: 0 },
    marks: [
      band && Plot.rectX([band], { x1: 'from', x2: 'to', fill: 'var(--wash)' }),
      Plot.text(empty ? ['No points yet'] : [], { frameAnchor: 'middle', fontSize: 14 }),
      Plot.frame({ anchor: 'bottom', stroke: 'var(--line)' }),
      ...lines.flatMap(marksOf),
    ],
  });
  const [across, up] = [plot.scale('x'), plot.scale('y')];
  return {
    svg: plot as SVGSVGElement,
    place: (point) => ({ x: across?.apply(point.x), y: up?.apply(point.y) }),
  };
}
