import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  levels: {
    label: 'Table sizes',
    tip: "A process's tree of page tables, beside one flat table",
    claims: /^table_/,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
