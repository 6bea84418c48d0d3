// Where each part of a teaching machine's address space lies in RAM.

import { hex, number } from '../../../lib/text/index.ts';
import type { Picture } from '../../stage/picture.ts';
import { row } from '../../ui/tables/table.ts';
import type { SpaceCapture } from './capture.ts';
import { layOutSpace, namesOf, stretchesOf } from './layout.ts';
import style from './style.css?inline';

export default {
  layOut: layOutSpace,
  tables: ({ snapshot }) => [
    {
      caption: 'Virtual and physical',
      heads: ['Part', 'Virtual address', 'Physical address', 'Bytes'],
      rows: stretchesOf(snapshot).map((it) =>
        row(
          false,
          namesOf(it, snapshot.sizes?.page ?? 1)[0] ?? '',
          hex(it.virtual),
          hex(it.physical),
          number(it.length),
        ),
      ),
      empty: snapshot.sizes ? 'Nothing is mapped yet.' : 'This view is for a teaching machine.',
    },
  ],
  style,
} satisfies Picture<SpaceCapture>;
