import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  memory: {
    label: 'Memory',
    tip: 'Processes, PTEs and frames. It is drawn unless another view stands alone',
  },
  tlb: {
    label: 'TLB',
    tip: "The MMU's cache of recent translations",
    addsTo: 'memory',
    claims: /^(tlb_|switch_mm)/,
  },
  tables: {
    label: 'Kernel frames',
    tip: "The frames that hold page tables and the kernel's own objects",
    addsTo: 'memory',
    claims: /^table_/,
  },
  anon_vmas: {
    label: 'anon_vmas',
    tip: 'The reverse map, from each frame back to its PTEs',
    addsTo: 'memory',
    claims: /^anon_vma_(?!import)|_rmap$/,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
