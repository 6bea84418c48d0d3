// Finding free addresses.

import type { Picture } from '../../stage/picture.ts';
import type { GapsCapture } from './capture.ts';
import { gapKeys, layOutGaps } from './layout.ts';
import style from './style.css?inline';
import { gapTables } from './tables.ts';

export default {
  layOut: layOutGaps,
  emphasise: (step) => ({ active: gapKeys(step) }),
  tables: gapTables,
  style,
} satisfies Picture<GapsCapture>;
