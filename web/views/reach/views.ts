import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  reach: {
    label: 'TLB reach',
    tip: 'Small and huge pages, and how much of them the TLB can cover',
    seesOnly: /^(command_end|huge_\w+|pmd_\w+|tlb_(hit|fill|flush))$/,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
