// The page walk.

import type { Picture } from '../../stage/picture.ts';
import type { WalkCapture } from './capture.ts';
import { layOutWalk, tableKey } from './layout.ts';
import { walkTables } from './tables.ts';

export default {
  layOut: layOutWalk,
  leads: true,
  emphasise: ({ event }) => ({ active: event.kind === 'walk_step' ? [tableKey(event.level)] : [] }),
  tables: walkTables,
} satisfies Picture<WalkCapture>;
