import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  textbook: {
    label: 'Frame table',
    tip: "The textbook's table, for a replay of page references",
    claims: /^(replay|reference)$/,
    seesOnly: /^(replay|reference|command_end)$/,
  },
} satisfies Partial<Record<View, ViewDefinition>>;
