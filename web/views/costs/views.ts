import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  costs: {
    label: 'Access time',
    tip: 'The average time of an access, between each two sample lines',
  },
  speed: { label: 'Speed', tip: 'Accesses a second, between each two sample lines, as a curve' },
} satisfies Partial<Record<View, ViewDefinition>>;
