// Belady's anomaly: more frames, and yet more misses.
import { groups, pairs } from 'd3-array';
import type { Outcome } from './sweep.ts';

/** For each policy that has it, the first two sizes that show it. With `random` it is only luck. */
export function anomaliesIn(outcomes: readonly Outcome[]): [fewer: Outcome, more: Outcome][] {
  return groups(outcomes, ({ policy }) => policy).flatMap(([policy, own]) => {
    const rises = pairs(own.toSorted((a, b) => a.frames - b.frames)).filter(
      ([fewer, more]) => more.misses > fewer.misses,
    );
    return policy === 'random' ? [] : rises.slice(0, 1);
  });
}
