// The colours of the pages that can be shared.

import { count, hex } from '../../../lib/text/index.ts';
import { PAGE_SIZE, VM_FLAG } from '../../../wasm/index.ts';
import { keys } from '../../stage/keys.ts';
import type { TableSource } from '../../stage/picture.ts';
import { row, type Table } from '../../ui/tables/table.ts';
import type { ColoursCapture } from './capture.ts';

const PAGES_LISTED = 8;

export function colourTables({ snapshot, about }: TableSource<ColoursCapture>): Table[] {
  const { colours, mappings } = snapshot;
  const caption = 'Cache colours';
  if (colours === 1)
    return [
      { caption, heads: [], rows: [], empty: 'This machine has none, so any address will do.' },
    ];
  const rows = mappings.flatMap(
    ({ id, process, name, start, end, pgoff, file, flags, aliases }) => {
      const length = Math.min(Number((end - start) / PAGE_SIZE), colours, PAGES_LISTED);
      return Array.from({ length }, (_, page) => {
        const [address, index] = [start + BigInt(page) * PAGE_SIZE, pgoff + BigInt(page)];
        const [colour, usual] = [address / PAGE_SIZE, index].map((it) => it % BigInt(colours));
        return row(
          about(keys.vma(id)),
          `${process}'s ${flags & VM_FLAG.shared ? 'shared' : 'private'} ${name}, page ${page}`,
          `page ${index} of ${file || 'shared memory'}`,
          hex(address),
          String(colour),
          !aliases ? 'no' : `yes: shared mappings have it in colour ${usual}`,
        );
      });
    },
  );
  return [
    {
      caption,
      heads: ['Mapping', 'Shows', 'Address', 'Colour', 'Alias'],
      rows,
      empty: 'No mapping can be shared yet.',
      note: `The cache has ${count(colours, 'colour')}. A page in two colours can be cached twice.`,
    },
  ];
}
