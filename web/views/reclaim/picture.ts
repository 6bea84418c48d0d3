// Reclaim: the LRU lists between the PTEs and the disk, and free memory against the watermarks.

import type { Picture } from '../../stage/picture.ts';
import { homeOf } from '../common/disk.ts';
import { transferKey } from '../common/disk-drawing.ts';
import { defined } from '../common/focus.ts';
import type { ReclaimCapture, ReclaimStep } from './capture.ts';
import { fenceKey } from './fences.ts';
import { layOutReclaim } from './layout.ts';
import { scoreKey } from './scores.ts';
import { shadowKey } from './shadows.ts';
import { reclaimTables } from './tables.ts';
import { listedKey, pagesIn, pteKey, subjectOf } from './words.ts';

function activeKeys(step: ReclaimStep): string[] {
  const { event } = step;
  const { kind } = event;
  const subject = subjectOf(step);
  return defined([
    subject && listedKey(subject),
    'address' in event && pteKey(event.task.pid, event.address),
    'frame' in event &&
      /written|_done$|^swap_read|^cache_fill/.test(kind) &&
      kind !== 'access_done' &&
      homeOf(event.frame),
    ...step.evicted.map(homeOf),
    kind === 'gate_closed' && `list:${event.list}`,
    kind.startsWith('kswapd_') && 'kswapd',
    (kind === 'oom_score' || kind === 'oom_kill') && scoreKey(event.task.pid),
    step.shadows?.subject && shadowKey(step.shadows.subject),
    kind === 'cgroup_full' && fenceKey(step.group),
    (kind === 'direct_reclaim' || kind === 'out_of_memory' || kind === 'kswapd_wake') && 'gauge',
  ]);
}

/** A page comes up from its place on the disk, and a number on its way from where it was. */
function originsOf(step: ReclaimStep): Map<string, string> {
  return new Map(
    pagesIn(step).flatMap((page): [string, string][] => {
      const home = homeOf(page) ?? '';
      return [
        [transferKey(page), page.locked ? home : listedKey(page)],
        [listedKey(page), page.locked ? '' : home],
      ];
    }),
  );
}

export default {
  layOut: layOutReclaim,
  emphasise: (step) => ({ active: activeKeys(step), origins: originsOf(step) }),
  tables: reclaimTables,
} satisfies Picture<ReclaimCapture>;
