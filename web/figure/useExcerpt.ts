// The part of a run that a figure was asked to show, and the place in it.
import { useMemo, useState } from 'react';
import type { Setup } from '../../lib/link/index.ts';
import { stepsOf } from '../../lib/link/index.ts';
import type { Outline } from '../../lib/timeline/index.ts';
import { stopAt, stopsIn } from './player/stops.ts';
import type { PlayerOptions } from './player/usePlayer.ts';

export function useExcerpt(outline: Outline, allStops: Uint32Array, setup: Setup): PlayerOptions {
  const stops = useMemo(
    () => stopsIn(allStops, stepsOf(outline, setup)),
    [outline, allStops, setup],
  );
  const [step, onStep] = useState(() => (setup.at ? stopAt(outline, stops, setup.at) : 0));
  return { outline, stops, step, onStep };
}
