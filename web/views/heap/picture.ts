// malloc's chunks, over the pages that they lie in.

import { sum } from 'd3-array';
import { bytes, hex } from '../../../lib/text/index.ts';
import type { Picture } from '../../stage/picture.ts';
import { row } from '../../ui/tables/table.ts';
import type { HeapCapture } from './capture.ts';
import { chunkKey, layOutHeap, nameOf, STATES, TOP, topOf } from './layout.ts';

export default {
  layOut: layOutHeap,
  leads: true,
  emphasise({ event, heap, chosen }) {
    if (event.kind === 'brk') return { active: ['heap:break:name'] };
    if (event.kind.startsWith('top_') || (chosen && chosen === heap?.top)) return { active: [TOP] };
    return { active: chosen ? [`near:${chunkKey(chosen)}`, chunkKey(chosen)] : [] };
  },
  tables: ({ snapshot: { heap, mapped, resident }, about }) => [
    {
      caption: "malloc's chunks, from low to high",
      heads: ['Chunk', 'Address', 'Size', 'State'],
      rows: (heap ? [...heap.chunks, topOf(heap), ...mapped] : []).map((it) =>
        row(
          about(it.state === 'top' ? TOP : chunkKey(it.address)),
          nameOf(it),
          hex(it.address),
          bytes(it.size),
          STATES[it.state],
        ),
      ),
      empty: 'There is no heap yet.',
      note:
        heap &&
        `Of the heap, ${bytes(heap.used)} is in use, and ${bytes(sum(resident))} is in RAM.`,
    },
  ],
} satisfies Picture<HeapCapture>;
