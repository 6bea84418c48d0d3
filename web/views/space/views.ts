import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  space: {
    label: 'Virtual and physical',
    tip: 'On a teaching machine: where each part of the address space lies in RAM',
    claims: /^(limit_checked|base_added)$/,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
