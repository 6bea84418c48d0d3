// One frame's reverse map.

import type { Picture } from '../../stage/picture.ts';
import { defined } from '../common/focus.ts';
import type { RmapCapture } from './capture.ts';
import { layOutRmap } from './layout.ts';
import style from './style.css?inline';
import { rmapTables } from './tables.ts';
import { placeKey, presentOf } from './words.ts';

export default {
  layOut: layOutRmap,
  emphasise({ event, rmap }) {
    const present = rmap && presentOf(rmap);
    return {
      active: defined([present && placeKey(present), event.kind === 'rmap_start' && 'rmap:frame']),
    };
  },
  tables: rmapTables,
  style,
} satisfies Picture<RmapCapture>;
