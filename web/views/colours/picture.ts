// A cache that is indexed by virtual address.

import { keys } from '../../stage/keys.ts';
import type { Picture } from '../../stage/picture.ts';
import type { ColoursCapture } from './capture.ts';
import { layOutColours } from './layout.ts';
import { colourTables } from './tables.ts';

export default {
  layOut: layOutColours,
  emphasise: ({ event }) => ({ active: 'vma' in event ? [keys.vma(event.vma.id)] : [] }),
  tables: colourTables,
} satisfies Picture<ColoursCapture>;
