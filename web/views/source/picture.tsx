// The call stack, and the C that is running.
import type { Picture } from '../../stage/picture.ts';
import { SourcePane } from './SourcePane.tsx';
import { stackTables } from './tables.ts';

export default {
  aside: ({ sides }) =>
    sides.map(({ snapshot, name }, side) => (
      <SourcePane key={side === 0 ? 'left' : 'right'} snapshot={snapshot} name={name} />
    )),
  tables: stackTables,
} satisfies Picture;
