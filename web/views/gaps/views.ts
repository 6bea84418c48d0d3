import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  gaps: {
    label: 'Free addresses',
    tip: 'The free addresses, and the search that finds them',
    claims: /^(area_.*|linear_.*|gap_(highest|enter|skip|try))$/,
  },
  upkeep: {
    label: 'Tree upkeep',
    tip: 'The same, with each step that keeps the gap tree right',
    claims: /^(area|linear|gap)_/,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
