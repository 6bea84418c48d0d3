// Each address space as a line.

import type { Picture } from '../../stage/picture.ts';
import type { MapsCapture } from './capture.ts';
import { layOutMaps, mappedKey } from './layout.ts';
import { mapTables } from './tables.ts';

export default {
  layOut: layOutMaps,
  emphasise({ event }) {
    if (event.kind !== 'vma_split')
      return { active: 'vma' in event ? [mappedKey(event.vma.id)] : [] };
    // The new half shrinks out of the VMA that was whole.
    const halves = [mappedKey(event.vma.id), mappedKey(event.rest.id)] as const;
    return { active: halves, origins: new Map([halves]) };
  },
  tables: mapTables,
} satisfies Picture<MapsCapture>;
