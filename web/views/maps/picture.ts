// Each address space as a map.

import { keys } from '../../stage/keys.ts';
import type { Picture } from '../../stage/picture.ts';
import type { MapsCapture } from './capture.ts';
import { layOutMaps } from './layout.ts';
import { mapTables } from './tables.ts';

export default {
  layOut: layOutMaps,
  emphasise: ({ event }) => ({ active: 'vma' in event ? [keys.vma(event.vma.id)] : [] }),
  tables: mapTables,
} satisfies Picture<MapsCapture>;
