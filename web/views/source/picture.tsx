// The call stack, and the C that is running.
import type { Picture } from '../../stage/picture.ts';
import { SourcePane } from './SourcePane.tsx';
import { stackTables } from './tables.ts';

export default {
  aside: ({ sides: [side] }) => (
    <SourcePane stack={side && side.snapshot.event.kind !== 'boot' ? side.snapshot.stack : []} />
  ),
  tables: stackTables,
} satisfies Picture<object>;
