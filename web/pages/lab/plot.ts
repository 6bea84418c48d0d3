// One panel of a chart, drawn by Observable Plot. Its colours come from the page's styles.
import * as Plot from '@observablehq/plot';
import { extent, least } from 'd3-array';
import type { Axis, Band, Landmark, Line, Point } from '../../../lib/benchmark/index.ts';
import { labelled, lineName } from '../../../lib/benchmark/index.ts';
import { rounded } from '../../../lib/text/index.ts';
import type { Point as Spot } from '../../stage/scene.ts';
import { type Frame, type Label, labelsFor } from './labels.ts';
import { type LineStyle, SYMBOL_RADIUS } from './line-styles.ts';

type StyledMark = Landmark & { readonly hue: string };

interface StyledLine extends Line {
  readonly style: LineStyle;
  /** Where it runs, if that is known between its points too. */
  readonly through?: readonly Pick<Point, 'x' | 'y'>[] | undefined;
}

export interface PanelData {
  /** Empty unless it has another beside it. */
  readonly caption: string;
  readonly x: Axis;
  readonly y: Axis;
  readonly lines: readonly StyledLine[];
  /** Each line is then drawn on top of those before it, with the space between them filled. */
  readonly stack: boolean;
  readonly band: Band | undefined;
  /** The y axis also makes room for these, so that two panels can share it. */
  readonly alsoFit: readonly Line[];
  /** And the x axis for these. */
  readonly alsoSpan: readonly Line[];
  readonly marks?: readonly StyledMark[];
  /** Taller, with each line's name beside it. */
  readonly large?: boolean;
}

export interface Drawn {
  readonly svg: SVGSVGElement;
  /** In pixels. */
  place(point: Point): { readonly x: number; readonly y: number };
}

const NARROW = 560;
export const heightOf = ({ large }: PanelData, width: number): number =>
  !large ? 250 : width < NARROW ? 280 : 390;
export const MARGINS = { marginTop: 28, marginRight: 24, marginBottom: 42, marginLeft: 46 };
/** On a long curve, only some points get a symbol. */
const SYMBOLS_PER_LINE = 12;
/** Over a wider log scale, Plot leaves some of the ticks between the powers of ten unlabelled. */
const MAX_FINE_SPAN = 300;
const SYMBOL_GROWTH = 2.5;
/** Heights this near to each other look the same. */
const SAME_SHARE = 0.02;

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

function domainOf({ scale }: Axis, values: readonly number[]): [number, number] {
  const shown = scale === 'log' ? values.filter((it) => it > 0) : values;
  const low = shown.reduce((least, it) => Math.min(least, it), shown[0] ?? 1);
  const high = shown.reduce((most, it) => Math.max(most, it), low);
  return [low, high > low ? high : low + 1];
}

/** 1, 2, 5, 10…, or only the powers of ten if those would be too many. */
function logTicks([low, high]: [number, number]): number[] {
  const first = Math.floor(Math.log10(low));
  const decades = Math.ceil(Math.log10(high)) - first + 1;
  return Array.from({ length: decades }, (_, index) => 10 ** (first + index))
    .flatMap((power) => (high / low > MAX_FINE_SPAN ? [power] : [power, 2 * power, 5 * power]))
    .filter((it) => it >= low && it <= high);
}

function scaleOf(axis: Axis, values: readonly number[], room: number): Plot.ScaleOptions {
  const domain = domainOf(axis, values);
  // There is no level 6.5.
  const ticks = values.every(Number.isInteger) ? Math.min(room, domain[1] - domain[0]) : room;
  return {
    type: axis.scale,
    domain,
    label: `${labelled(axis)}${axis.scale === 'log' ? ', log scale' : ''}`,
    labelArrow: 'none',
    tickFormat: (value: number) => (domain[1] < 10_000 ? rounded(value) : COMPACT.format(value)),
    ...(axis.scale === 'log' ? { ticks: logTicks(domain), inset: 6 } : { ticks, nice: true }),
  };
}

/** The height at which each point is drawn. */
function heightsOf({ lines, stack }: PanelData): Map<Point, number> {
  const totals = new Map<number, number>();
  return new Map(
    lines.flatMap(({ points }) =>
      points.map((point) => {
        if (stack) totals.set(point.at, (totals.get(point.at) ?? 0) + point.y);
        return [point, totals.get(point.at) ?? point.y];
      }),
    ),
  );
}

/**
 * A line that lies under another must still show. On a long curve, lines take turns with their
 * symbols. Where every point has one, it grows for each later line that would cover it.
 */
function lineMarks(
  { points, style, through = points }: StyledLine,
  turn: number,
  all: readonly StyledLine[],
): Plot.Markish[] {
  const every = Math.ceil(points.length / SYMBOLS_PER_LINE);
  const marked = points.filter(
    (_, index) => (index + turn * Math.floor(every / all.length)) % every === 0,
  );
  const above =
    every === 1
      ? all.slice(turn + 1).flatMap((line) => (line.style.symbol ? line.points : []))
      : [];
  const covers = ({ x, y }: Point): number =>
    above.filter((it) => it.x === x && Math.abs(it.y - y) <= Math.abs(y) * SAME_SHARE).length;
  const common = { x: 'x', y: 'y', className: style.hue };
  return [
    Plot.line(through, {
      ...common,
      stroke: 'var(--hue)',
      strokeWidth: 2,
      strokeDasharray: style.dash,
      strokeLinecap: 'butt',
    }),
    style.symbol &&
      Plot.dot(marked, {
        ...common,
        fill: 'var(--hue)',
        stroke: 'var(--paper)',
        strokeWidth: 1.5,
        paintOrder: 'stroke',
        symbol: style.symbol,
        r: (point) => SYMBOL_RADIUS + covers(point) * SYMBOL_GROWTH,
      }),
  ];
}

function layerMark({ points, style }: StyledLine, top: (point: Point) => number): Plot.Markish {
  return Plot.areaY(points, {
    x: 'x',
    y1: (point) => top(point) - point.y,
    y2: top,
    className: style.hue,
    fill: 'var(--hue)',
    fillOpacity: style.shade,
  });
}

/** What the source published is hollow or dashed, and what we measured is solid. */
function publishedMark({ x, y, hue }: StyledMark): Plot.Markish {
  const look = { className: hue, stroke: 'var(--hue)', strokeWidth: 1.5 };
  if (typeof y === 'object')
    return Plot.rectY([y], {
      y1: y[0],
      y2: y[1],
      className: hue,
      fill: 'var(--hue)',
      fillOpacity: 0.22,
    });
  if (x !== undefined && y !== undefined)
    return Plot.dot([[x, y]], { ...look, strokeWidth: 2.5, r: 7, symbol: 'diamond2' });
  return x === undefined
    ? Plot.ruleY([y], { ...look, strokeDasharray: '2 4' })
    : Plot.ruleX([x], { ...look, strokeDasharray: '2 4' });
}

/** The straight lines that a mark draws across the chart, in pixels. */
function rulesOf(
  { x, y }: Landmark,
  place: Drawn['place'],
  { left, right, top, bottom }: Frame,
): Spot[][] {
  const at = (point: Partial<Point>): Spot => place({ x: 0, y: 0, at: 0, ...point });
  if (x !== undefined)
    return y === undefined ? [[top, bottom].map((end) => ({ x: at({ x }).x, y: end }))] : [];
  return [y ?? []]
    .flat()
    .map((level) => [left, right].map((end) => ({ x: end, y: at({ y: level }).y })));
}

/** By distance across, since a line may have most of its points in one place. */
function spotsAlong(path: readonly Spot[]): Spot[] {
  const [from = 0, to = 0] = extent(path, ({ x }) => x);
  return [0.7, 0.85, 0.55, 1, 0.4, 0.25].flatMap(
    (share) => least(path, ({ x }) => Math.abs(x - from - share * (to - from))) ?? [],
  );
}

/** Each may stand at any of its spots, and prefers the first. */
function labelsOf(
  { marks = [], lines, large, stack }: PanelData,
  place: Drawn['place'],
  width: number,
  height: number,
): Label[] {
  const [left, right, top, bottom] = [
    MARGINS.marginLeft,
    width - MARGINS.marginRight,
    MARGINS.marginTop,
    height - MARGINS.marginBottom,
  ];
  const along = (from: number, to: number): number[] =>
    [0, 0.15, 0.3, 0.5, 0.7, 0.85, 1].map((it) => from + it * (to - from));
  const ofMarks = marks.map(({ label, hue, x, y }) => {
    const at = place({ x: x ?? 0, y: typeof y === 'object' ? y[1] : (y ?? 0), at: 0 });
    const spots =
      x === undefined
        ? along(right, left).map((it) => ({ ...at, x: it }))
        : y === undefined
          ? along(top, bottom).map((it) => ({ ...at, y: it }))
          : [at];
    return { text: label, hue, spots, bold: false };
  });
  const ofLines = (large && !stack && lines.length + marks.length > 1 ? lines : []).map((line) => ({
    text: lineName(line),
    hue: line.style.hue,
    bold: line.kind !== 'published',
    spots: spotsAlong(line.points.map(place)),
  }));
  return [...ofMarks, ...ofLines];
}

export function drawPanel(data: PanelData, width: number): Drawn {
  const { x, y, lines, stack, band, alsoFit, alsoSpan, marks = [] } = data;
  const height = heightOf(data, width);
  const fontSize = data.large && width >= NARROW ? 14 : 12;
  const heights = heightsOf(data);
  const top = (point: Point): number => heights.get(point) ?? point.y;
  const points = lines.flatMap((line) => line.points);
  const empty = points.length === 0;
  const spanned = [...points, ...alsoSpan.flatMap((line) => line.points)];
  const xs = [
    ...spanned.map((it) => it.x),
    ...(band ? [band.from, band.to] : []),
    ...marks.flatMap((it) => it.x ?? []),
  ];
  const ys = [...points, ...alsoFit.flatMap((line) => line.points)]
    .map(top)
    .concat(marks.flatMap((it) => it.y ?? []));
  const plot = Plot.plot({
    ...MARGINS,
    width,
    height,
    axis: !empty,
    style: { fontFamily: 'inherit', fontSize: `${fontSize}px` },
    x: { ...scaleOf(x, xs, width / 90), labelAnchor: 'center', labelOffset: 38 },
    // A linear one starts at 0, so that heights can be compared.
    y: { ...scaleOf(y, [0, ...ys], 5), grid: !empty, tickSize: 0 },
    r: { type: 'identity' },
    marks: [
      band && Plot.rectX([band], { x1: 'from', x2: 'to', fill: 'var(--wash)' }),
      Plot.text(empty ? ['No points yet'] : [], { frameAnchor: 'middle', fontSize: 14 }),
      Plot.frame({ anchor: 'bottom', stroke: 'var(--line)' }),
      ...(stack ? lines.map((line) => layerMark(line, top)) : lines.flatMap(lineMarks)),
      ...(empty ? [] : marks.map(publishedMark)),
    ],
  });
  const [across, up] = [plot.scale('x'), plot.scale('y')];
  const place: Drawn['place'] = (point) => ({
    x: across?.apply(point.x),
    y: up?.apply(top(point)),
  });
  const frame = {
    left: MARGINS.marginLeft,
    right: width,
    top: MARGINS.marginTop - 8,
    bottom: height - MARGINS.marginBottom,
  };
  const paths = [
    ...lines.map((line) => line.points.map(place)),
    ...marks.flatMap((mark) => rulesOf(mark, place, frame)),
  ];
  if (!empty)
    plot.append(...labelsFor(labelsOf(data, place, width, height), paths, frame, fontSize));
  return { svg: plot as SVGSVGElement, place };
}
