// Processes, their VMAs and entries, and the frames that those lead to.
import type { ViewDefinition } from '../stage/definition.ts';
import { layOut } from '../stage/layout.ts';

export default {
  label: 'Memory',
  tip: 'Processes, entries and frames. It is drawn unless another view stands alone',
  layOut,
  height: 'medium',
} satisfies ViewDefinition;
