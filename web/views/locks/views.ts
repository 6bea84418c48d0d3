import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

/** What an operation does to memory cannot be seen here; only its start and its end. */
const seesOnly = /^(lock_.*|command_end|page_fault|kswapd_.*|direct_reclaim)$/;

export default {
  locks: {
    label: 'Lock queues',
    tip: 'Who holds each lock, and who waits for it',
    claims: /^lock_/,
    seesOnly,
  },
  cpus: {
    label: 'CPUs',
    tip: 'A lane for each CPU, up to now',
    counts: true,
    claims: /^lock_/,
    seesOnly,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
