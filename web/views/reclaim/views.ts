import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  lists: {
    label: 'LRU lists',
    tip: 'The lists from which reclaim picks pages, between the PTEs and the disk',
    claims:
      /^(lru_add|page_referenced|page_promoted|page_mlocked|scan_.*|pte_aged|gate_closed|shadow_left|refault|write_done|page_wait|read_done)$/,
  },
  refaults: {
    label: 'Refaults',
    tip: 'The same lists, stopping only where a page leaves or joins them',
    claims: /^(shadow_left|refault|lru_add)$/,
    seesOnly: /^(command_end|pread|shadow_left|refault|lru_add|out_of_memory|oom_.*)$/,
  },
  watermarks: {
    label: 'Free memory',
    tip: 'Free frames against the watermarks, with kswapd, the disk and the clock',
    claims: /^(page_wait|read_done|fault_retry|congestion_wait)$/,
  },
  cgroups: {
    label: 'Cgroups',
    tip: 'RAM, with a fence round what each memory cgroup may use',
    seesOnly: /^(command_end|cgroup_full|out_of_memory|oom_.*|page_mapped|cache_fill|swap_read)$/,
  },
  oom: {
    label: 'OOM scores',
    tip: "Each process's score, by which the OOM killer would choose",
    seesOnly: /^(command_end|out_of_memory|oom_.*)$/,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
