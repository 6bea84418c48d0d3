import { type DependencyList, useLayoutEffect } from 'react';

/**
 * An effect that measures or scrolls. Run with its commit, it would force a layout that the next
 * commit of the same step throws away; here it shares the frame's own.
 */
export function useBeforePaint(effect: () => void, deps: DependencyList): void {
  useLayoutEffect(() => {
    const frame = requestAnimationFrame(effect);
    return () => cancelAnimationFrame(frame);
    // biome-ignore lint/correctness/useExhaustiveDependencies: they are the caller's.
  }, deps);
}
