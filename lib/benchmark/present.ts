// Figures in words, the same on the page and in a terminal.
import { duration, rounded } from '../text/index.ts';
import type { Design, Kind, Values } from './benchmark.ts';
import { NANOSECONDS } from './measurement.ts';
import type { Slice } from './profile.ts';
import type { Band, Line, RowResult, TableResult } from './results.ts';

const NO_VALUE = '–';

/** Counts are exact. Anything else gets three figures, or all those before the point. */
export function formatFigure(value: number | undefined, most = 3): string {
  if (value === undefined || !Number.isFinite(value)) return NO_VALUE;
  return rounded(value, most);
}

export const withUnit = (value: number | undefined, unit: string): string =>
  `${formatFigure(value)} ${unit}`.trim();

export const labelled = ({ label, unit }: { label: string; unit: string }): string =>
  unit ? `${label} (${unit})` : label;

export const lineName = ({ design, label }: Line): string =>
  label ? `${design.label}: ${label}` : design.label;

export const bandText = ({ label, from, to }: Band, unit: string): string =>
  `${label}: ${formatFigure(from)} to ${withUnit(to, unit)}`;

/** A row of a profile: its rank, name, time and share. */
export const sliceCells = ({ rank, name, seconds, percent }: Slice): string[] => [
  String(rank ?? ''),
  name,
  duration(Math.round(seconds * NANOSECONDS)),
  percent > 0 && percent < 0.01 ? '<0.01%' : `${percent.toFixed(2)}%`,
];

export function columnsOf({ ratio }: TableResult, designs: readonly Design[]): string[] {
  const labels = designs.map(({ label }) => label);
  return ratio ? [...labels, `${ratio.of} ÷ ${ratio.to}`] : labels;
}

/** A row's published figures, if it has any, and then its simulated ones. */
export function cellsOf(
  { ratio }: TableResult,
  row: RowResult,
  designs: readonly Design[],
): { kind: Kind; cells: string[] }[] {
  function cells(values: Values): string[] {
    const figures = designs.map(({ id }) => values[id] ?? Number.NaN);
    if (ratio) figures.push((values[ratio.of] ?? Number.NaN) / (values[ratio.to] ?? Number.NaN));
    return figures.map((it) => formatFigure(it, row.digits));
  }
  const simulated = { kind: row.kind, cells: cells(row.simulated) };
  if (Object.keys({ ...row.published, ...row.ranges }).length === 0) return [simulated];
  const published = cells(row.published).map((cell, index) => {
    const range = row.ranges[designs[index]?.id ?? ''];
    return range?.map((it) => formatFigure(it, row.digits)).join(' to ') ?? cell;
  });
  return [{ kind: 'published', cells: published }, simulated];
}
