import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  source: {
    label: 'C source',
    tip: 'The code that is running',
    aside: true,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
