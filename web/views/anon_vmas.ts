// The anon_vmas, which the picture of memory draws under its frames.
import type { ViewDefinition } from '../stage/definition.ts';

export default {
  label: 'anon_vmas',
  tip: 'The reverse map, from each frame back to its mappers',
  needsMemory: true,
  height: 'short',
  claims: /^anon_vma_(?!import)|_rmap$/,
} satisfies ViewDefinition;
