// The map of all frames: a panel of its own, in web/frames/.
import type { ViewDefinition } from '../stage/definition.ts';

export default {
  label: 'All frames',
  tip: 'A map of the whole of RAM, which can be zoomed',
} satisfies ViewDefinition;
