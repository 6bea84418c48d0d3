import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  source: {
    label: 'C source',
    tip: 'The code that is running',
    aside: true,
  },
  stacks: {
    label: "Each CPU's C",
    tip: "Each CPU's call stack, the line where it stands, and the locks that it holds",
    panel: true,
    claims: /^(lock_.*|trylock_failed|page_lock_wait)$/,
    seesOnly: /^(lock_.*|trylock_failed|page_lock_wait|deadlock|command_end|page_fault)$/,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
