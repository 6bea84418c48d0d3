// The TLB's sets and ways.

import { hex } from '../../../lib/text/index.ts';
import type { Picture } from '../../stage/picture.ts';
import { row } from '../../ui/tables/table.ts';
import type { SetsCapture } from './capture.ts';
import { layOutSets, wayKey } from './layout.ts';

export default {
  layOut: layOutSets,
  emphasise: ({ event, filled, lookup }) => ({
    active:
      event.kind === 'tlb_lookup'
        ? ['sets:index', 'sets:tag']
        : event.kind === 'tlb_hit' || event.kind === 'tlb_fill'
          ? filled.filter(({ valid, page }) => valid && page === lookup?.page).map(wayKey)
          : [],
  }),
  tables: ({ snapshot: { filled, lookup }, about }) => [
    {
      caption: 'The TLB, by sets',
      heads: ['Set', 'Way', 'Tag', 'Frame', 'Valid'],
      rows: filled.map((it) =>
        row(
          about(wayKey(it)),
          String(it.set),
          String(it.way),
          hex(it.tag),
          String(it.pfn),
          it.valid ? 'yes' : 'no',
        ),
      ),
      empty: 'It has no entry.',
      note: lookup && `Page ${hex(lookup.page)} belongs to set ${lookup.set}.`,
    },
  ],
} satisfies Picture<SetsCapture>;
