import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  slabs: {
    label: 'Slabs',
    tip: "The frames that are cut into the kernel's small objects",
    seesOnly: /^command_end$/,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
