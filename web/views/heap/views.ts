import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  heap: {
    label: 'Heap',
    tip: "malloc's chunks, over the pages that they lie in",
    seesOnly:
      /^(command_end|malloc|tcache_made|chunk_\w+|top_\w+|free|fastbins_merged|threshold_raised|brk|mmap|munmap)$/,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
