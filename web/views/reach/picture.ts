// Small and huge pages, against the TLB's reach.

import { bytes, number } from '../../../lib/text/index.ts';
import type { Picture } from '../../stage/picture.ts';
import { row } from '../../ui/tables/table.ts';
import { coveredOf, type ReachCapture } from './capture.ts';
import { layOutReach, pageSizeOf, pieceKey } from './layout.ts';

export default {
  layOut: layOutReach,
  emphasise: ({ event }) => ({ active: 'address' in event ? [pieceKey(event.address)] : [] }),
  tables: ({ snapshot: { areas, tlbEntries } }) => [
    {
      caption: "The largest VMAs, and the TLB's reach",
      heads: ['VMA', 'Size', 'In RAM', 'Huge pages drawn', 'In the TLB', 'Reach'],
      rows: areas.map((it) =>
        row(
          false,
          it.name,
          bytes(it.size),
          bytes(it.rss),
          number(it.pieces.filter(({ huge }) => huge).length),
          bytes(coveredOf(it)),
          bytes(tlbEntries * pageSizeOf(it)),
        ),
      ),
      empty: 'Nothing is mapped yet.',
    },
  ],
} satisfies Picture<ReachCapture>;
