// What the worker fetches only when a step needs it, which keeps the first lesson small.
import type { Captures } from '../views/captures.ts';

export { LATER_SENTENCES as sentences } from '../narration/later.ts';
export { BARE_SENTENCES as bare } from '../narration/teaching.ts';

export const captures: Captures = import.meta.glob('../views/*/capture.ts', {
  import: 'default',
  eager: true,
});
