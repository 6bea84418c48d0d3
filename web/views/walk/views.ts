import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  walk: {
    label: 'Page walk',
    tip: 'How the MMU translates each address',
    claims:
      /^(walk_step|tlb_hit|tlb_fill|table_.*|address_cut|tlb_lookup|segment_chosen|limit_checked|base_added)$/,
  },
  entries: {
    label: 'Table contents',
    tip: "Every entry of one process's page tables that is not empty",
  },
} satisfies Partial<Record<View, ViewDefinition>>;
