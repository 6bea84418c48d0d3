import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  owners: {
    label: 'Clearing',
    tip: 'What free frames still hold, and their tags for MAP_NOZERO, which Linux never took',
    claims: /^frame_taken$/,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
