// The call stack and the C: a panel of its own, in web/source/.
import type { ViewDefinition } from '../stage/definition.ts';

export default {
  label: 'C source',
  tip: 'The code that is running',
} satisfies ViewDefinition;
