// The lanes of one machine, or of two on the same scale, with the player's cursor.

import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity } from 'd3-zoom';
import { type JSX, useEffect, useMemo, useRef, useState } from 'react';
import { number } from '../../../lib/text/index.ts';
import { MAX_SPANS } from '../../../lib/timeline/index.ts';
import type { PanelProps, Showing } from '../../stage/picture.ts';
import { useSize } from '../../ui/useSize.ts';
import { ZoomButtons, zoomFilter } from '../../ui/Zoom.tsx';
import type { LocksCapture } from './capture.ts';
import { LaneChart } from './LaneChart.tsx';
import { begunBy, LOOKS, lookOf, type Range, rowsOf, timeOf, waitAt } from './spans.ts';
import { Totals } from './Totals.tsx';

/** The shortest stretch that can fill the width, in nanoseconds. */
const DEEPEST = 200;

export default function CpuPanel({
  sides: shown,
  step,
  unfolds,
  goTo,
}: PanelProps<LocksCapture>): JSX.Element {
  const [
    {
      run,
      range: [first, last],
    },
  ] = shown as readonly unknown[] as [Showing<LocksCapture>];
  const snapshots = shown.map(({ snapshot }) => snapshot);
  const sides = useMemo(
    () =>
      (run.twin ? [run, run.twin] : [run]).map((it) => {
        const time = timeOf(it.outline.lanes, [first, last]);
        const rows = rowsOf(it.outline.lanes, time);
        const looks = new Set<string>(rows.flatMap(({ spans }) => spans.map(lookOf)));
        return { run: it, origin: time[0], length: time[1] - time[0], rows, looks };
      }),
    [run, first, last],
  );
  const length = Math.max(1, ...sides.map((it) => it.length));
  const panel = useRef<HTMLElement>(null);
  const panelWidth = useSize(panel)?.width;
  /** The part of `length` that is in sight, from 0 to 1. */
  const [[start, end], setSight] = useState<Range>([0, 1]);
  const behaviour = useMemo(() => zoom<HTMLElement, unknown>().duration(0).filter(zoomFilter), []);
  const plots = () => select(panel.current).selectAll<HTMLElement, unknown>('.lane-plot');

  // biome-ignore lint/correctness/useExhaustiveDependencies: new lanes or a new width start afresh.
  useEffect(() => {
    const width = plots().node()?.clientWidth || 1;
    behaviour
      .scaleExtent([1, Math.max(1, length / DEEPEST)])
      .translateExtent([
        [0, 0],
        [width, Number.POSITIVE_INFINITY],
      ])
      .on('zoom', ({ transform }: D3ZoomEvent<HTMLElement, unknown>) => {
        plots().property('__zoom', transform); // d3 keeps one for each element
        setSight([transform.invertX(0) / width, transform.invertX(width) / width]);
      });
    plots().call(behaviour).call(behaviour.transform, zoomIdentity);
  }, [sides, panelWidth]);

  const cursor = Math.max(
    0,
    Math.min(1, ((snapshots[0]?.now ?? 0) - (sides[0]?.origin ?? 0)) / length),
  );

  function zoomAboutCursor(factor: number): void {
    const plot = plots().filter((_, index) => index === 0);
    const x = cursor * (plot.node()?.clientWidth ?? 0);
    plot.call(behaviour.scaleBy, factor).call(behaviour.translateTo, x, 0);
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: it follows a step, but never undoes a drag.
  useEffect(() => {
    if (cursor < start || cursor > end) zoomAboutCursor(1);
  }, [cursor]);

  function pan(across: number): void {
    const plot = plots().filter((_, index) => index === 0);
    plot.call(behaviour.translateBy, -across * (end - start) * (plot.node()?.clientWidth ?? 0), 0);
  }

  const cause = sides
    .map(({ rows }, index) => {
      const { event, now = -1 } = snapshots[index] ?? {};
      return waitAt(rows, now, event && 'waiter' in event ? event.waiter : undefined)?.cause;
    })
    .find((it) => it !== undefined);

  return (
    <section className="cpu-panel" ref={panel} aria-label="CPUs">
      <header>
        <ul>
          {Object.entries(LOOKS).map(([look, name]) => (
            <li key={look} hidden={!sides.some(({ looks }) => looks.has(look))}>
              <span className={`span is-${look}`} /> {name}
            </li>
          ))}
        </ul>
        <button
          type="button"
          disabled={cause === undefined}
          data-tip="Go back to the start of the work that holds the lock"
          onClick={() => goTo(cause ?? 0)}
        >
          Why this wait?
        </button>
        <ZoomButtons ways={['left', 'right']} onZoom={zoomAboutCursor} onPan={pan} />
      </header>
      <div className="cpu-sides">
        {sides.map(({ run: it, origin, rows }, index) => (
          <div key={index === 0 ? 'run' : 'twin'}>
            {run.twin && <p className="side-name">{shown[index]?.name}</p>}
            <LaneChart
              rows={unfolds ? begunBy(rows, step, snapshots[index]?.now ?? 0) : rows}
              origin={origin}
              from={origin + start * length}
              to={origin + end * length}
              now={snapshots[index]?.now ?? 0}
              onStep={goTo}
            />
            {it.outline.lanes.cut && (
              <p>The lanes end early: they keep {number(MAX_SPANS)} bars.</p>
            )}
            <Totals before={shown[index]?.before?.locks} locks={snapshots[index]?.locks} />
          </div>
        ))}
      </div>
    </section>
  );
}
