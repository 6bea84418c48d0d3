// The TLB, which the picture of memory draws above its processes.
import type { ViewDefinition } from '../stage/definition.ts';

export default {
  label: 'TLB',
  tip: "The MMU's cache of recent translations",
  needsMemory: true,
  lens: () => ({ tlb: true }),
  claims: /^(tlb_|switch_mm)/,
} satisfies ViewDefinition;
