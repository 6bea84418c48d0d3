// A benchmark's chart as a table: a row for each point, and a column for each line.
import type { Axis, Line } from '../../../lib/benchmark/index.ts';
import { formatFigure, labelled, lineName } from '../../../lib/benchmark/index.ts';
import type { Table } from './table.ts';

export interface Chart {
  readonly x: Axis;
  readonly y: Axis;
  readonly lines: readonly Line[];
}

export function chartTable(name: string, { x, y, lines }: Chart, picked?: number): Table {
  const byPlace = lines.map(({ points }) => new Map(points.map((it) => [it.at, it])));
  const places = [...new Set(byPlace.flatMap((it) => [...it.keys()]))].sort((a, b) => a - b);
  const pointsAt = (at: number) => byPlace.map((points) => points.get(at));
  const xsAt = (at: number): number[] => [...new Set(pointsAt(at).flatMap((it) => it?.x ?? []))];
  // Designs reach the same sample at different times, and then each cell needs its own x.
  const shared = places.every((at) => xsAt(at).length === 1);
  return {
    caption: `${name}: ${labelled(y)}`,
    heads: [
      shared ? labelled(x) : 'Point',
      ...lines.map((line) => `${lineName(line)} (${line.kind})`),
    ],
    rows: places.map((at, index) => ({
      cells: [
        `${formatFigure(shared ? xsAt(at)[0] : index + 1)}${at === picked ? ' (picked)' : ''}`,
        ...pointsAt(at).map((it) =>
          it ? `${formatFigure(it.y)}${shared ? '' : ` at ${formatFigure(it.x)}`}` : 'none',
        ),
      ],
    })),
    empty: 'There are no points yet.',
    note: shared ? undefined : `After “at” comes ${labelled(x)}.`,
  };
}
