import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  pages: { label: 'Pages', tip: 'Which pages of each process are in RAM' },
  usage: {
    label: 'RSS and PSS',
    tip: 'The same, with what each page adds to VSZ, RSS, PSS and USS',
  },
} satisfies Partial<Record<View, ViewDefinition>>;
