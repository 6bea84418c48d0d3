// The frames that hold the kernel's small objects.

import { number } from '../../../lib/text/index.ts';
import type { Picture } from '../../stage/picture.ts';
import { row } from '../../ui/tables/table.ts';
import type { SlabsCapture } from './capture.ts';
import { layOutSlabs, OBJECTS, stateOf } from './layout.ts';

export default {
  layOut: layOutSlabs,
  tables: ({ snapshot: { caches } }) => [
    {
      caption: 'The caches',
      heads: ['Object', 'Bytes each', 'Objects', 'Frames'],
      rows: caches.map((it) =>
        row(false, OBJECTS[it.id], ...[it.objectBytes, it.objects, it.frames].map(number)),
      ),
      empty: 'There is no cache.',
    },
    {
      caption: 'Their first slabs',
      heads: ['Frame', 'Object', 'Slots in use', 'State'],
      rows: caches.flatMap(({ id, slabs, perFrame }) =>
        slabs.map((it) =>
          row(false, String(it.pfn), OBJECTS[id], `${it.inuse} of ${perFrame}`, stateOf(it)),
        ),
      ),
      empty: 'No cache has a frame yet.',
    },
  ],
} satisfies Picture<SlabsCapture>;
