import type { Problem } from '../../../lib/text/index.ts';
import { problemsIn } from '../../ui/Boundary.tsx';

/** What reading a field gives, or else what is wrong with it. */
export function attempt<T>(read: () => T): {
  readonly value?: T;
  readonly problems?: readonly Problem[];
} {
  try {
    return { value: read() };
  } catch (error) {
    return { problems: problemsIn(error) };
  }
}
