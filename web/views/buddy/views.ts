import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  blocks: {
    label: 'Free blocks',
    tip: 'RAM in lines of 2 MiB, and the sizes of its free blocks',
    seesOnly: /^(command_end|no_block|huge_(mapped|fallback|zap|page_split))$/,
  },
  buddy: {
    label: 'Buddies',
    tip: 'A few frames close up, as blocks that split and join',
    claims: /^block_\w+$/,
    seesOnly: /^(command_end|block_\w+|no_block)$/,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
