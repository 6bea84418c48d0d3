import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  lists: {
    label: 'LRU lists',
    tip: 'The lists from which reclaim picks pages, between the PTEs and the disk',
    claims:
      /^(lru_add|page_referenced|page_promoted|page_mlocked|scan_.*|pte_aged|gate_closed|write_done|page_wait|read_done)$/,
  },
  watermarks: {
    label: 'Free memory',
    tip: 'Free frames against the watermarks, with kswapd, the disk and the clock',
    claims: /^(page_wait|read_done|fault_retry|congestion_wait)$/,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
