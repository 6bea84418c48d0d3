import { duration } from '../../../lib/text/index.ts';
import type { Span } from '../../../lib/timeline/index.ts';
import type { TableSource } from '../../stage/picture.ts';
import { row, type Table } from '../../ui/tables/table.ts';
import type { LocksCapture } from './capture.ts';
import { chartOf } from './lanes.ts';
import { doingOn } from './now.ts';
import { causeOfWait, describeSpan, LOOKS, lookOf, type SpanLook } from './spans.ts';
import { lockRows, profileRows } from './totals.ts';

const MAX_ROWS = 12;

function laneTables({ snapshot, run, range }: TableSource<LocksCapture>): Table[] {
  const { lanes } = run.outline;
  const { event, now, waiting, locks } = snapshot;
  const { origin, rows } = chartOf(run, range);
  const waiter = 'waiter' in event && !waiting ? event.waiter : undefined;
  const cpus = rows.slice(0, lanes.cpus.length);
  const spent = (spans: readonly Span[], look: SpanLook): number =>
    spans
      .filter((it) => lookOf(it) === look)
      .reduce((sum, it) => sum + Math.max(0, Math.min(now, it.to) - Math.max(origin, it.from)), 0);
  const looks = (Object.keys(LOOKS) as SpanLook[]).filter((look) =>
    cpus.some(({ spans }) => spans.some((it) => lookOf(it) === look)),
  );
  const cause = causeOfWait(snapshot, lanes);
  return [
    {
      caption: 'What each CPU is doing',
      heads: ['Where', 'Now', 'What it did last'],
      rows: locks.cpus.map((cpu, at) => {
        const last = cpus[at]?.spans.findLast(({ to }) => to <= now);
        return row(
          cpu.name === waiter,
          `CPU ${at}`,
          doingOn(cpu, locks).says[0] ?? '',
          last ? describeSpan(last) : 'nothing',
        );
      }),
      note: `The time is ${duration(Math.max(0, now - origin))}.${lanes.cut ? ' The record of the CPUs ends early in a run this long.' : ''}`,
      leads: cause === undefined ? [] : [{ label: 'Why this wait?', step: cause }],
    },
    {
      caption: "Where each CPU's time has gone",
      heads: ['CPU', ...looks.map((look) => LOOKS[look])],
      rows: (looks.length > 0 ? cpus : []).map(({ title, spans }) =>
        row(false, title, ...looks.map((look) => duration(spent(spans, look)))),
      ),
      empty: 'No time has passed.',
    },
  ];
}

export function cpuTables(subject: TableSource<LocksCapture>): Table[] {
  const { snapshot, before } = subject;
  const totals = (rowsFor: typeof lockRows): Table['rows'] =>
    before
      ? rowsFor(snapshot.locks, before.locks)
          .slice(0, MAX_ROWS)
          .map((cells) => ({ cells }))
      : [];
  return [
    ...laneTables(subject),
    {
      caption: 'Locks, the most waited for first',
      heads: ['Lock', 'Times taken', 'Waits', 'Time waited', 'Time held'],
      rows: totals(lockRows),
      empty: 'None has been held.',
    },
    {
      caption: "The kernel's time",
      heads: ['Function', 'Share'],
      rows: totals(profileRows),
      empty: 'It has used none.',
    },
  ];
}
