import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  rmap: {
    label: 'Reverse map',
    tip: "One frame's way back to its PTEs, in the shape of the chosen design",
    claims: /^anonmm_set$|^anon_vma_(?!import)|_rmap$/,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
