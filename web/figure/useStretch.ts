// The part of a run that a figure was asked to show, and the place in it.
import { useMemo, useState } from 'react';
import { lowerBound, type Outline } from '../../wasm/src/outline.ts';
import { stepsOf } from '../../wasm/src/share/position.ts';
import type { Setup } from '../../wasm/src/share/setup.ts';
import { stopAt } from '../player/stops.ts';
import type { PlayerOptions } from '../player/usePlayer.ts';

export function useStretch(outline: Outline, allStops: Uint32Array, setup: Setup): PlayerOptions {
  const stops = useMemo(() => {
    const [first, last] = stepsOf(outline, setup);
    const start = lowerBound(allStops, first);
    return allStops.subarray(start, Math.max(start + 1, lowerBound(allStops, last + 1)));
  }, [outline, allStops, setup]);
  const [step, onStep] = useState(() => (setup.at ? stopAt(outline, stops, setup.at) : 0));
  return { outline, stops, step, onStep };
}
