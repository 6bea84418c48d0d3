// A plot with a cursor, and under it the key to its lines with their values at the cursor.
import {
  type JSX,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import type { Line, Point } from '../../../lib/benchmark/index.ts';
import { bandText, lineName, withUnit } from '../../../lib/benchmark/index.ts';
import { ChartTable } from '../../ui/tables/ChartTable.tsx';
import { useSize } from '../../ui/useSize.ts';
import { type LineStyle, PATCH_PATH, symbolPath } from './line-styles.ts';
import { Mark } from './Mark.tsx';
import { drawPanel, heightOf, MARGINS, type PanelData } from './plot.ts';

interface Props {
  readonly name: string;
  readonly data: PanelData;
  /** Until a point is picked. */
  readonly hint?: string;
  /** What can be done with the point that was picked. */
  actions?(at: number): ReactNode;
  /** Without this, the panel keeps its own pick. */
  readonly picking?: { readonly picked: number | undefined; onPick(at: number): void };
}

const KEY_MOVES: Record<string, number> = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: 10,
  PageDown: -10,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};

const pointOf = ({ points }: Line, at: number | undefined): Point | undefined =>
  points.find((point) => point.at === at);

function Swatch({ style, stack }: { style: LineStyle; stack: boolean }): JSX.Element {
  return (
    <svg className={`swatch ${style.hue}`} viewBox="-16 -6 32 12" aria-hidden="true">
      {!stack && <path d="M-16 0h32" strokeDasharray={style.dash} />}
      <path
        className="symbol"
        d={stack ? PATCH_PATH : symbolPath(style)}
        fillOpacity={stack ? style.shade : 1}
      />
    </svg>
  );
}

export function Panel({ name, data, hint, actions, picking }: Props): JSX.Element {
  const { lines, stack, band } = data;
  const area = useRef<HTMLDivElement>(null);
  const width = useSize(area)?.width;
  const height = heightOf(data, width ?? 0);
  const drawn = useMemo(() => (width ? drawPanel(data, width) : undefined), [data, width]);
  const stops = useMemo(
    () =>
      [...new Set(lines.flatMap(({ points }) => points.map(({ at }) => at)))].sort((a, b) => a - b),
    [lines],
  );
  const [own, setOwn] = useState<number>();
  const chosen = picking ? picking.picked : own;
  const choose = (at: number | undefined): unknown =>
    at !== undefined && (picking?.onPick ?? setOwn)(at);
  const [hovered, hover] = useState<number>();
  const picked = stops.find((at) => at === chosen);
  const shown = hovered ?? picked;

  useLayoutEffect(() => {
    if (drawn) area.current?.replaceChildren(drawn.svg);
  }, [drawn]);

  /** By distance across alone, so that a finger need not land on a line. */
  function nearest({ clientX, currentTarget }: MouseEvent): number | undefined {
    const x = clientX - currentTarget.getBoundingClientRect().left;
    const distance = (point: Point): number => Math.abs((drawn?.place(point).x ?? 0) - x);
    return lines.flatMap(({ points }) => points).sort((a, b) => distance(a) - distance(b))[0]?.at;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const move = KEY_MOVES[event.key];
    if (move === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const index = picked === undefined ? -1 : stops.indexOf(picked);
    choose(stops[Math.max(0, Math.min(stops.length - 1, index + move))]);
    hover(undefined);
  }

  function reading(line: Line, at: number | undefined): string {
    const point = pointOf(line, at);
    if (!point) return '';
    const x = data.x.unit
      ? withUnit(point.x, data.x.unit)
      : `${data.x.label.toLowerCase()} ${withUnit(point.x, '')}`;
    return `${withUnit(point.y, data.y.unit)} at ${x}`;
  }

  const rings = lines.flatMap((line) => {
    const point = pointOf(line, shown);
    const place = point && drawn?.place(point);
    return place && Number.isFinite(place.x + place.y) ? [{ ...place, line }] : [];
  });
  return (
    <div className="lab-panel">
      {data.caption && <h3>{data.caption}</h3>}
      <div
        className="plot"
        role="slider"
        tabIndex={0}
        aria-label={name}
        aria-valuemin={0}
        aria-valuemax={stops.length}
        aria-valuenow={picked === undefined ? 0 : stops.indexOf(picked) + 1}
        aria-valuetext={
          picked === undefined
            ? 'No point is picked'
            : lines.map((line) => `${lineName(line)}, ${reading(line, picked)}`).join('. ')
        }
        onKeyDown={onKeyDown}
        onClick={(event) => choose(nearest(event))}
        onPointerMove={(event) => event.pointerType === 'mouse' && hover(nearest(event))}
        onPointerLeave={() => hover(undefined)}
      >
        <div ref={area} className="drawing" style={{ height }} aria-hidden="true" />
        <svg className="cursor" aria-hidden="true">
          {rings.map(({ x, y, line }) => (
            <g key={lineName(line)} className={line.style.hue}>
              <path d={`M${x} ${MARGINS.marginTop}V${height - MARGINS.marginBottom}`} />
              <circle cx={x} cy={y} r={7} />
            </g>
          ))}
        </svg>
      </div>
      <ul className="key">
        {(stack ? lines.toReversed() : lines).map((line) => (
          <li key={lineName(line)}>
            <Swatch style={line.style} stack={stack} /> {lineName(line)} <Mark kind={line.kind} />
            <span className="reading">{reading(line, shown)}</span>
          </li>
        ))}
        {band && (
          <li>
            <span className="swatch band" /> {bandText(band, data.x.unit)} <Mark kind={band.kind} />
          </li>
        )}
      </ul>
      {actions && (
        <div className="point-actions">
          {picked === undefined ? <p>{hint}</p> : actions(picked)}
        </div>
      )}
      <ChartTable name={name} chart={data} picked={picked} />
    </div>
  );
}
