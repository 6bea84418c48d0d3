// The CPUs' lanes: a panel of its own, in web/cpus/.
import type { ViewDefinition } from '../stage/definition.ts';
import locks from './locks.ts';

export default {
  label: 'CPUs',
  tip: "A lane for each CPU, with the locks' totals and the kernel's profile",
  lens: locks.lens,
  claims: locks.claims,
  seesOnly: locks.seesOnly,
} satisfies ViewDefinition;
