// A lane for each CPU, and each held lock with its queue.

import type { JSX } from 'react';
import { stack } from '../../stage/compose.ts';
import { keys } from '../../stage/keys.ts';
import { modestWidth } from '../../stage/metrics.ts';
import type { PanelProps, Picture } from '../../stage/picture.ts';
import { defined } from '../common/focus.ts';
import type { LocksCapture } from './capture.ts';
import { cpuTables } from './cpu-tables.ts';
import { layOutLanes } from './lanes.ts';
import { layOutQueues, partyKey } from './queues.ts';
import { causeOfWait } from './spans.ts';
import style from './style.css?inline';
import { lockTables } from './tables.ts';

function WhyThisWait({ sides, goTo }: PanelProps<LocksCapture>): JSX.Element {
  // Side by side, the machine that has just taken a step comes first.
  const cause = sides
    .toSorted((a, b) => Number(a.snapshot.waiting ?? false) - Number(b.snapshot.waiting ?? false))
    .map(({ snapshot, run }) => causeOfWait(snapshot, run.outline.lanes))
    .find((it) => it !== undefined);
  return (
    <div className="why-wait">
      <button
        type="button"
        aria-disabled={cause === undefined}
        data-tip="Go back to the start of the work that holds the lock now"
        onClick={() => cause !== undefined && goTo(cause)}
      >
        Why this wait?
      </button>
    </div>
  );
}

export default {
  layOut: (step, metrics, around) =>
    defined([
      step.views.includes('cpus') && layOutLanes(step, modestWidth(metrics), around),
      step.views.includes('locks') && layOutQueues(step, modestWidth(metrics)),
    ]).reduce(stack),
  emphasise({ event }) {
    if (!('waiter' in event)) return {};
    const { serial, kind, object } = event.lock;
    return {
      active: defined([
        partyKey(serial, event.waiter),
        kind === 'anon_vma' && keys.anonVma(object),
      ]),
    };
  },
  tables: (source) => [
    ...(source.snapshot.views.includes('locks') ? lockTables(source) : []),
    ...(source.snapshot.views.includes('cpus') ? cpuTables(source) : []),
  ],
  panel: (props) => props.sides[0]?.snapshot.views.includes('cpus') && <WhyThisWait {...props} />,
  style,
} satisfies Picture<LocksCapture>;
