import { easeCubicInOut } from 'd3-ease';
import { timer } from 'd3-timer';
import { useLayoutEffect, useRef, useState } from 'react';
import { between, type Pose } from './tween.ts';

/** Follows `target`, setting off from wherever it had got to, so fast stepping never jumps. */
export function useTween(
  target: Pose,
  origins: ReadonlyMap<string, string>,
  milliseconds: number,
): Pose {
  const [pose, setPose] = useState(target);
  const reached = useRef(target);

  useLayoutEffect(() => {
    const from = reached.current;
    const still = from === target || matchMedia('(prefers-reduced-motion: reduce)').matches;
    const move = (t: number): void => {
      reached.current = between(from, target, origins, easeCubicInOut(t));
      setPose(reached.current);
    };
    move(still ? 1 : 0);
    if (still) return;
    const clock = timer((elapsed) => {
      move(Math.min(1, elapsed / milliseconds));
      if (elapsed >= milliseconds) clock.stop();
    });
    return () => clock.stop();
  }, [target, origins, milliseconds]);

  return pose;
}
