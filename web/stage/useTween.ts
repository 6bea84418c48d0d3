import { easeCubicInOut } from 'd3-ease';
import { timer } from 'd3-timer';
import { useEffect, useMemo, useState } from 'react';
import { between, type Pose } from './tween.ts';

const prefersStill = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

/** Follows `target`, setting off from wherever it had got to, so fast stepping never jumps. */
export function useTween(
  target: Pose,
  origins: ReadonlyMap<string, string>,
  milliseconds: number,
): Pose {
  const [motion, setMotion] = useState({ from: target, to: target, origins, done: 1 });
  const pose = useMemo(
    () => between(motion.from, motion.to, motion.origins, easeCubicInOut(motion.done)),
    [motion],
  );
  // Set while rendering, so that the picture is drawn once for a step and not twice.
  if (motion.to !== target)
    setMotion({ from: pose, to: target, origins, done: prefersStill() ? 1 : 0 });

  const { from, to } = motion;
  const moving = motion.done < 1;
  useEffect(() => {
    if (!moving) return undefined;
    const clock = timer((elapsed) => {
      const done = Math.min(1, elapsed / milliseconds);
      setMotion((it) => (it.from === from && it.to === to ? { ...it, done } : it));
    });
    return () => clock.stop();
  }, [from, to, moving, milliseconds]);

  return pose;
}
