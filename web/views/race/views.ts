import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

const SEEN = [
  /lock_(taken|wait|granted|released)|trylock_failed|page_lock_wait|deadlock/,
  /page_fault|access_done|tlb_hit|tlb_flush|flush_skipped|command_end/,
  /frame_cleared|page_copied|page_mapped|cow_remapped|cow_reused|swap_page_mapped|file_page_mapped/,
  /pte_(changed|rechecked|overwritten|evict|zap)|fault_retry|page_written|frame_free/,
  /rmap_probe|exec|ptrace|secret_leak/,
];

export default {
  race: {
    label: 'Race',
    tip: 'Two CPUs, the locks between them, and the page that both are after',
    claims: /^(lock_.*|trylock_failed|page_lock_wait|race_turn|tlb_hit|tlb_flush|ptrace)$/,
    seesOnly: new RegExp(`^(${SEEN.map(({ source }) => source).join('|')})$`),
  },
} satisfies Partial<Record<View, ViewDefinition>>;
