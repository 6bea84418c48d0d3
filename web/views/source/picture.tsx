// The call stack and the C that is running: of the step, and of each CPU.
import type { Picture } from '../../stage/picture.ts';
import { onDemand } from '../../ui/onDemand.tsx';
import type { StacksCapture } from './capture.ts';
import { Listing, SourcePane } from './SourcePane.tsx';
import style from './style.css?inline';
import { stackTables } from './tables.ts';

const Stacks = onDemand(() => import('./Stacks.tsx'));

export default {
  panel: (props) => props.sides[0]?.snapshot.views.includes('stacks') && <Stacks {...props} />,
  aside: ({ sides }) =>
    sides[0]?.snapshot.views.includes('source') &&
    sides.map(({ snapshot, name }, side) => (
      <SourcePane key={side === 0 ? 'left' : 'right'} snapshot={snapshot} name={name} />
    )),
  prefetch(views) {
    if (views.includes('stacks')) Stacks.prefetch();
    if (views.includes('source')) Listing.prefetch();
  },
  tables: stackTables,
  style,
} satisfies Picture<StacksCapture>;
