import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  regions: {
    label: 'Whole process',
    tip: "One process's program, heap, libraries and stack, with what each has in RAM",
    seesOnly: /^(command_end|stack_\w+|segv_\w+|vma_(split|remove))$/,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
