import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  sets: {
    label: 'TLB sets',
    tip: "The TLB's sets and ways, and the tag that is looked for",
    claims: /^(tlb_lookup|tlb_hit|tlb_fill|address_cut)$/,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
