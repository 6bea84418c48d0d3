// How each line is drawn. No two differ by colour alone.
import {
  type SymbolType,
  symbol,
  symbolCircle,
  symbolCross,
  symbolDiamond,
  symbolSquare,
  symbolStar,
  symbolTriangle,
} from 'd3-shape';
import type { Design, Line } from '../../../lib/benchmark/index.ts';

export interface LineStyle {
  /** The class that sets `--hue`. */
  readonly hue: string;
  readonly dash: string;
  /** A guide has none, as its points were not measured. */
  readonly symbol: SymbolType | undefined;
  /** How strongly its layer is filled, in a stack. */
  readonly shade: number;
}

const HUES = [1, 0, 2, 3, 4, 5];
const DASHES = ['none', '7 4', '2 3', '9 3 2 3', '14 4', '4 4 12 4'];
const GUIDE_DASHES = ['2 3', '9 3 2 3', '14 4'];
const SYMBOLS = [
  symbolSquare,
  symbolCircle,
  symbolTriangle,
  symbolDiamond,
  symbolCross,
  symbolStar,
];
const SHADES = [0.28, 0.6, 1, 0.08, 0.8];
export const SYMBOL_RADIUS = 3.5;

/** By the design's place in its benchmark. */
export const hueOf = (design: number): string => `hue-${HUES[design % HUES.length]}`;

/** A design keeps its colour and symbol in every chart. Dashes tell its lines apart, if it has several. */
export function styleOf(line: Line, lines: readonly Line[], designs: readonly Design[]): LineStyle {
  const design = designs.findIndex(({ id }) => id === line.design.id);
  const own = lines.filter((it) => it.design.id === line.design.id);
  const dash = own.length > 1 ? own.indexOf(line) : designs.length - 1 - design;
  return {
    hue: hueOf(design),
    dash: DASHES[dash % DASHES.length] ?? 'none',
    symbol: SYMBOLS[design % SYMBOLS.length] ?? symbolCircle,
    shade: SHADES[own.indexOf(line) % SHADES.length] ?? 1,
  };
}

/** Grey, and never solid. */
export const guideStyle = (index: number): LineStyle => ({
  hue: 'hue-none',
  dash: GUIDE_DASHES[index % GUIDE_DASHES.length] ?? 'none',
  symbol: undefined,
  shade: 1,
});

/** Around the origin: what a chart's key shows for a shaded part. */
export const PATCH_PATH = 'M-16 -6h32v12h-32z';

/** Around the origin, for a chart's key. */
export const symbolPath = (style: LineStyle): string =>
  (style.symbol && symbol(style.symbol, Math.PI * SYMBOL_RADIUS ** 2)()) ?? '';
