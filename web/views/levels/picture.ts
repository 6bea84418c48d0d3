// Why page tables have levels.

import { bytes, hex, number } from '../../../lib/text/index.ts';
import { PAGE_SIZE } from '../../../wasm/index.ts';
import type { Picture } from '../../stage/picture.ts';
import { row } from '../../ui/tables/table.ts';
import type { LevelsCapture } from './capture.ts';
import { layOutLevels, tableKey } from './layout.ts';
import style from './style.css?inline';

const sizeOf = (frames: number): string[] => [number(frames), bytes(frames * Number(PAGE_SIZE))];

export default {
  layOut: layOutLevels,
  emphasise: ({ event }) => ({
    active: event.kind === 'table_alloc' ? [tableKey(event.frame.pfn)] : [],
  }),
  tables: ({ snapshot: { tree }, about }) => [
    {
      caption: 'The size of the page tables',
      heads: ['Design', 'Frames', 'Size'],
      rows: tree
        ? [
            row(false, 'One flat table', ...sizeOf(tree.flatFrames)),
            row(false, `${tree.process}'s tree`, ...sizeOf(tree.frames)),
          ]
        : [],
      empty: 'There is no process.',
    },
    {
      caption: 'The tables of the tree',
      heads: ['Frame', 'Depth', 'First address', 'Entries in use'],
      rows: (tree?.tables ?? []).map(({ pfn, level, address, used }) =>
        row(about(tableKey(pfn)), String(pfn), String(level + 1), hex(address), number(used)),
      ),
      empty: 'There is none.',
    },
  ],
  style,
} satisfies Picture<LevelsCapture>;
