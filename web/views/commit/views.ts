import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  commit: {
    label: 'Promises',
    tip: 'The memory that has been promised to processes, against RAM and swap',
    seesOnly: /^(command_end|commit_refused|out_of_memory|oom_kill)$/,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
