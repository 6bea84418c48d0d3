import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  frames: {
    label: 'All frames',
    tip: 'A map of the whole of RAM, which can be zoomed',
    panel: true,
    heavy: true,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
