// Who holds each lock and who waits, and a lane for each CPU.

import { keys } from '../../stage/keys.ts';
import type { Picture } from '../../stage/picture.ts';
import { defined } from '../common/focus.ts';
import CpuPanel from './CpuPanel.tsx';
import type { LocksCapture } from './capture.ts';
import { cpuTables } from './cpu-tables.ts';
import { layOutLocks, lockKey, partyKey } from './layout.ts';
import style from './style.css?inline';
import { lockTables } from './tables.ts';

export default {
  layOut: (step, metrics) =>
    step.views.includes('locks') ? layOutLocks(step, metrics) : undefined,
  emphasise({ event }) {
    if (!('waiter' in event)) return {};
    const { serial, kind, object } = event.lock;
    return {
      active: defined([
        partyKey(serial, event.waiter),
        lockKey(serial),
        kind === 'anon_vma' && keys.anonVma(object),
      ]),
    };
  },
  tables: (source) => [
    ...(source.snapshot.views.includes('locks') ? lockTables(source) : []),
    ...(source.snapshot.views.includes('cpus') ? cpuTables(source) : []),
  ],
  panel: (props) => props.sides[0]?.snapshot.views.includes('cpus') && <CpuPanel {...props} />,
  style,
} satisfies Picture<LocksCapture>;
