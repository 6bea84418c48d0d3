import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  colours: {
    label: 'Cache colours',
    tip: 'Where in the cache each shared page falls',
    claims: /^area_/,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
