// One frame's reverse map.

import { keys } from '../../stage/keys.ts';
import type { Picture } from '../../stage/picture.ts';
import { defined } from '../common/focus.ts';
import type { RmapCapture } from './capture.ts';
import { layOutRmap, markerKey } from './layout.ts';
import { rmapTables } from './tables.ts';

export default {
  layOut: layOutRmap,
  emphasise: ({ event, rmap }) => ({
    active: defined([
      markerKey(rmap),
      event.kind === 'rmap_start' && 'rmap:frame',
      'frame' in event && keys.frame(event.frame.pfn),
    ]),
  }),
  tables: rmapTables,
} satisfies Picture<RmapCapture>;
