// The LRU lists, and free memory against the watermarks.

import { stack } from '../../stage/compose.ts';
import type { Picture } from '../../stage/picture.ts';
import { defined } from '../common/focus.ts';
import type { ReclaimCapture, ReclaimStep } from './capture.ts';
import { listTables } from './list-tables.ts';
import { layOutBelts } from './lists.ts';
import style from './style.css?inline';
import { watermarkTables } from './watermark-tables.ts';
import { layOutWatermarks } from './watermarks.ts';
import { mapperKey, tileKey } from './words.ts';

function activeKeys({ event }: ReclaimStep): string[] {
  const { kind } = event;
  return defined([
    'frame' in event && tileKey(event.frame),
    (kind === 'pte_aged' || kind === 'pte_evict') && mapperKey(event.task.pid, event.address),
    kind === 'scan_verdict' && 'scan:verdict',
    kind === 'gate_closed' && `belt:${event.list}`,
    kind.startsWith('kswapd_') && 'status:kswapd',
    (kind === 'congestion_wait' || kind === 'page_wait') && 'status:disk',
    (kind === 'direct_reclaim' || kind === 'out_of_memory') && 'gauge',
  ]);
}

export default {
  layOut: (step, metrics, minWidth) =>
    defined([
      step.views.includes('watermarks') && layOutWatermarks,
      step.views.includes('lists') && layOutBelts,
    ])
      .map((layOut) => layOut(step, metrics, minWidth))
      .reduce(stack),
  emphasise(step) {
    const key = step.event.kind === 'scan_page' && tileKey(step.event.frame);
    return { active: activeKeys(step), origins: new Map(key ? [[`scan:${key}`, key]] : []) };
  },
  tables: (source) => [
    ...(source.snapshot.views.includes('lists') ? listTables(source) : []),
    ...(source.snapshot.views.includes('watermarks') ? watermarkTables(source) : []),
  ],
  style,
} satisfies Picture<ReclaimCapture>;
