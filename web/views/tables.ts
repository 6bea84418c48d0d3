// The kernel's own frames, which the picture of memory draws among the others.
import type { ViewDefinition } from '../stage/definition.ts';

export default {
  label: 'Kernel frames',
  tip: "The frames that hold page tables and the kernel's own objects",
  needsMemory: true,
  lens: () => ({ kernelFrames: true }),
  claims: /^table_/,
} satisfies ViewDefinition;
