// The geometry and the words of the lanes, apart from their drawing.

import { greatest } from 'd3-array';
import { duration } from '../../../lib/text/index.ts';
import type { Lanes, Span } from '../../../lib/timeline/index.ts';
import { LOCK_CLASSES } from '../../narration/locks.ts';
import type { LocksStep } from './capture.ts';

export type Range = readonly [from: number, to: number];
export type SpanLook = 'user' | 'kernel' | 'holds' | 'spin' | 'asleep' | 'disk';

export const LOOKS: Record<SpanLook, string> = {
  user: 'runs its program',
  kernel: 'in the kernel',
  holds: 'holds a lock',
  spin: 'spins for a lock',
  asleep: 'sleeps for a lock',
  disk: 'waits for the disk',
};

export interface Row {
  readonly title: string;
  readonly spans: readonly Span[];
}

/** Sleepers beyond these rows are left out. */
const MAX_SLEEP_ROWS = 4;

export function lookOf({ mode, lock }: Span): SpanLook {
  if (mode === 'system') return lock ? 'holds' : 'kernel';
  return mode === 'io_wait' || mode === 'idle' ? 'disk' : mode;
}

export function describeSpan(span: Span): string {
  const { name, lock, holder, from, to } = span;
  const look = lookOf(span);
  const doing = lock
    ? LOOKS[look].replace('a lock', `the ${LOCK_CLASSES[lock].name} lock`)
    : LOOKS[look];
  const behind = holder ? `, behind ${holder}` : '';
  return `${name || 'The CPU'} ${look === 'kernel' ? 'is ' : ''}${doing} for ${duration(to - from)}${behind}`;
}

/** The time that the operations of some steps took. */
export function timeOf({ cpus }: Lanes, [first, last]: Range): Range {
  let [from, to] = [Number.POSITIVE_INFINITY, 0];
  for (const span of cpus.flat()) {
    if (span.step < first || span.step > last) continue;
    [from, to] = [Math.min(from, span.from), Math.max(to, span.to)];
  }
  return from < to ? [from, to] : [0, 0];
}

/** A row for each CPU; then the sleeps, each in the first row that has room for it. */
export function rowsOf({ cpus, sleeps }: Lanes, [from, to]: Range): Row[] {
  const within = (span: Span): boolean => span.to > from && span.from < to;
  const asleep: Span[][] = [];
  for (const span of sleeps.filter(within).sort((a, b) => a.from - b.from)) {
    const row = asleep.find((it) => (it.at(-1)?.to ?? 0) <= span.from);
    if (row) row.push(span);
    else if (asleep.length < MAX_SLEEP_ROWS) asleep.push([span]);
  }
  return [
    ...cpus.map((spans, cpu) => ({ title: `CPU ${cpu}`, spans: spans.filter(within) })),
    ...asleep.map((spans) => ({ title: 'asleep', spans })),
  ];
}

/** What has happened by `now`. A span that is still going on ends there. */
export function upTo(spans: readonly Span[], now: number): Span[] {
  return spans
    .filter(({ from }) => from < now)
    .map((it) => (it.to > now ? { ...it, to: now } : it));
}

/** One span that stands for several: the first of the look that took the most time. */
function pool(spans: readonly Span[]): Span[] {
  const times = new Map<SpanLook, number>();
  for (const span of spans)
    times.set(lookOf(span), (times.get(lookOf(span)) ?? 0) + span.to - span.from);
  const most = Math.max(...times.values());
  const typical = spans.find((span) => times.get(lookOf(span)) === most);
  return typical ? [{ ...typical, from: spans[0]?.from ?? 0, to: spans.at(-1)?.to ?? 0 }] : [];
}

/** The spans in a range, with runs of those shorter than `grain` pooled, so that few are drawn. */
export function spansInSight(spans: readonly Span[], [from, to]: Range, grain: number): Span[] {
  const drawn: Span[] = [];
  let small: Span[] = [];
  for (const span of spans) {
    if (span.to <= from || span.from >= to) continue;
    if (small[0] && span.to - small[0].from > grain) {
      drawn.push(...pool(small));
      small = [];
    }
    small.push(span);
  }
  return [...drawn, ...pool(small)];
}

/** The first step of the operation in which the present holder took the lock that the step's task, or else anyone, waits for. */
export function causeOfWait(
  { event, now, locks }: LocksStep,
  { cpus, sleeps }: Lanes,
): number | undefined {
  const awaited = locks.queues.filter(({ lock }) => lock.waiters > 0);
  const queue =
    awaited.find(({ lock }) => 'waiter' in event && lock.serial === event.lock.serial) ??
    awaited[0];
  const holder = queue?.parties.find(({ waiting }) => !waiting)?.name;
  const own = [...cpus.flat(), ...sleeps].filter(
    ({ name, from }) => name === holder && from <= now,
  );
  return greatest(own, ({ from }) => from)?.step;
}
