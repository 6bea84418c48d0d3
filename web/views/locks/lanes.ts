// A lane for each CPU, up to a line that stands for now. Beyond the lanes, what each is doing in words.

import { sum } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import { duration, number } from '../../../lib/text/index.ts';
import { isWait, type Lanes, MAX_SPANS } from '../../../lib/timeline/index.ts';
import type { Run } from '../../engine/engine.ts';
import { Drawing } from '../../stage/drawing.tsx';
import type { StepRange, Surroundings } from '../../stage/picture.ts';
import type { Scene } from '../../stage/scene.ts';
import { textWidth } from '../../stage/text.ts';
import { defined } from '../common/focus.ts';
import { barNode } from './bar.tsx';
import type { LocksCapture, LocksStep } from './capture.ts';
import { type Doing, doingOn, doingWithLocks } from './now.ts';
import {
  describeSpan,
  lookOf,
  type Row,
  rowsOf,
  type SpanLook,
  spansInSight,
  timeOf,
  upTo,
} from './spans.ts';

const [NAMES, WORDS, AXIS] = [44, 126, 44];
/** More spans than this in a lane are shown a window at a time. */
const READABLE = 120;
const VERBS: Record<SpanLook, string> = {
  user: 'runs',
  kernel: 'in the kernel',
  holds: 'holds the lock',
  spin: 'spins',
  asleep: 'sleeps',
  disk: 'waits for the disk',
};

interface Chart {
  readonly origin: number;
  readonly length: number;
  readonly rows: readonly Row[];
}

/** Going through all of a run's spans at every step would take longer than a frame. */
const charts = new WeakMap<Lanes, { range: string; chart: Chart }>();

export function chartOf({ outline: { lanes } }: Run, range: StepRange): Chart {
  const known = charts.get(lanes);
  if (known?.range === range.join()) return known.chart;
  const time = timeOf(lanes, range);
  const chart = { origin: time[0], length: time[1] - time[0], rows: rowsOf(lanes, time) };
  charts.set(lanes, { range: range.join(), chart });
  return chart;
}

/** The time in sight, from the chart's origin. Two machines get windows of one length. */
function windowOf(elapsed: number, all: readonly Chart[]): [from: number, to: number] {
  const length = Math.max(1, ...all.map((it) => it.length));
  const busiest = Math.max(1, ...all.flatMap(({ rows }) => rows.map(({ spans }) => spans.length)));
  const windows = Math.ceil(busiest / READABLE);
  const width = length / windows;
  const from = Math.max(0, Math.min(windows, Math.ceil(elapsed / width)) - 1) * width;
  return [from, from + width];
}

function doingIn(row: Row, at: number, { locks, now }: LocksStep): Doing | undefined {
  const cpu = locks.cpus[at];
  if (cpu) return doingOn(cpu, locks);
  const { name = '' } = row.spans.findLast(({ from, to }) => from <= now && now <= to) ?? {};
  const doing = doingWithLocks(name, locks);
  return doing?.waits ? { ...doing, says: doing.says.map((it) => `${name} ${it}`) } : undefined;
}

export function layOutLanes(
  step: LocksStep,
  width: number,
  { run, range, beside }: Surroundings<LocksCapture>,
): Scene {
  const drawing = new Drawing();
  const chart = chartOf(run, range);
  const { origin, rows } = chart;
  const elapsed = Math.max(0, Math.min(chart.length, step.now - origin));
  const [from, to] = windowOf(elapsed, defined([chart, beside && chartOf(beside.run, range)]));
  const pitch = rows.length <= 6 ? 38 : rows.length <= 12 ? 20 : Math.max(4, 240 / rows.length);
  const worded = pitch >= 14;
  const [left, right] = [NAMES, width - (worded ? WORDS + (width > 480 ? 22 : 0) : 14)];
  const x = scaleLinear([origin + from, origin + to], [left, right]).clamp(true);
  const height = pitch - Math.min(6, pitch / 5);

  for (const [at, row] of rows.entries()) {
    const y = 10 + at * pitch;
    if (worded || at % 4 === 0)
      drawing.text(`lane:${at}:name`, row.title, left - 6, y + height / 2, {
        size: 11,
        look: 'faint',
        anchor: 'end',
      });
    drawing.box(
      `lane:${at}`,
      { x: left, y, width: right - left, height },
      { look: 'well', layer: 'outer', radius: 2 },
    );
    for (const span of spansInSight(
      upTo(row.spans, origin + elapsed),
      [origin + from, origin + to],
      (to - from) / 150,
    )) {
      const look = lookOf(span);
      const box = { x: x(span.from), y, width: Math.max(1, x(span.to) - x(span.from)), height };
      const says = [`${span.name} ${VERBS[look]}`, isWait(span) ? VERBS[look] : span.name];
      drawing.add(
        barNode({
          key: `span:${at}:${span.from}`,
          ...box,
          look,
          says,
          pid: span.pid || undefined,
          tip: `${describeSpan(span)}.`,
          grows: true,
        }),
      );
    }
    const doing = worded ? doingIn(row, at, step) : undefined;
    const look = doing?.waits
      ? 'strong tinted alarmed'
      : step.locks.cpus[at]?.name
        ? 'strong'
        : 'faint';
    if (doing)
      drawing.text(laneKey(at), doing.says, right + 8, y + height / 2, {
        size: 11.5,
        look,
        room: width - right - 10,
        spoken: `${row.title}: ${doing.says[0]}`,
      });
  }

  const bottom = 10 + rows.length * pitch;
  const now = x(origin + elapsed);
  drawing.path('now', { x: now, y: 3 }, `M0,0V${bottom}`, 'rule inked', { layer: 'marker' });
  const words = `now: ${duration(Math.round(elapsed))}`;
  const half = textWidth(words, 11.5, 'bold') / 2;
  drawing.text(
    'now:word',
    words,
    Math.max(half + 2, Math.min(now, width - half - 2)),
    bottom + 13,
    {
      size: 11.5,
      look: 'strong',
      anchor: 'middle',
      tip: `Modelled time.${run.outline.lanes.cut ? ` The lanes end early: they keep ${number(MAX_SPANS)} bars.` : ''}`,
    },
  );
  const waits = rows.flatMap(({ spans }) => upTo(spans.filter(isWait), origin + elapsed));
  const waited = sum(waits, (it) => it.to - Math.max(origin, it.from));
  const lost = `Time lost waiting for locks: ${waited > 0 ? duration(waited) : 'none'}`;
  drawing.text('waited', lost, left, bottom + 30, {
    look: waited > 0 ? 'strong tinted alarmed' : 'faint',
    spoken: lost,
  });
  return drawing.scene(width, bottom + AXIS);
}

export const laneKey = (row: number): string => `lane:${row}:doing`;
