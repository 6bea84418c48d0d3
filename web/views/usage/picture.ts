// Which pages of each process are in RAM, and what that comes to.

import { bytes } from '../../../lib/text/index.ts';
import { PAGE_SIZE } from '../../../wasm/index.ts';
import type { Picture } from '../../stage/picture.ts';
import { row } from '../../ui/tables/table.ts';
import type { UsageCapture } from './capture.ts';
import { cellKey, layOutUsage, MEASURES, wordsFor } from './layout.ts';

export default {
  layOut: layOutUsage,
  emphasise: ({ event }) => ({
    active:
      'task' in event && 'address' in event
        ? [cellKey(event.task.pid, event.address - (event.address % PAGE_SIZE))]
        : [],
  }),
  tables: ({ snapshot: { users }, about }) => [
    {
      caption: 'Four measures of memory',
      heads: ['Process', ...Object.keys(MEASURES)],
      rows: users.map((user) =>
        row(false, user.name, ...Object.values(MEASURES).map(({ total }) => bytes(total(user)))),
      ),
      empty: 'There is no process.',
    },
    ...users.map(({ pid, name, pages }) => ({
      caption: `Where ${name}'s pages are`,
      heads: ['Page', 'Is'],
      rows: pages.map((page) => row(about(cellKey(pid, page.address)), page.name, wordsFor(page))),
      empty: 'It has no page.',
    })),
  ],
} satisfies Picture<UsageCapture>;
