import type { View } from '../../../lib/lesson/index.ts';
import type { ViewDefinition } from '../../stage/picture.ts';

export default {
  maps: {
    label: 'Map',
    tip: 'Each address space, with its lines of /proc/PID/smaps',
  },
} satisfies Partial<Record<View, ViewDefinition>>;
