import { useEffect, useMemo, useReducer, useState } from 'react';
import { lowerBound } from '../../lib/timeline/index.ts';
import { Album } from './album.ts';
import type { Run } from './engine.ts';
import type { Lens, Picture } from './picture.ts';

const SAMPLES = 40;
/** Sampling replays the whole stretch, which is not worth a wait. */
const MAX_SAMPLED_STEPS = 100_000;

/** The picture of a stop. Until it arrives the one before stays, with its own `index`. */
export function usePicture(
  run: Run,
  stops: Uint32Array,
  index: number,
  lens: Lens,
): { picture: Picture; index: number } | undefined {
  const album = useMemo(() => new Album(run, lens), [run, lens]);
  const [, redraw] = useReducer((turn: number) => turn + 1, 0);
  const [last, setLast] = useState<{ picture: Picture; index: number }>();
  useEffect(() => void album.fetchAround(stops, index, redraw), [album, stops, index]);
  const picture = album.get(stops[index] ?? 0);
  if (picture && (picture !== last?.picture || index !== last.index)) setLast({ picture, index });
  return last;
}

/**
 * Pictures from across a stretch of steps, so that the stage can keep room for what is to come.
 * They are of the ends of commands, and of `stops` too, which catch what lasts less, such as a queue.
 */
export function useSamples(
  run: Run,
  first: number,
  last: number,
  lens: Lens,
  stops?: Uint32Array,
): readonly Picture[] | undefined {
  const [samples, setSamples] = useState<readonly Picture[]>();
  useEffect(() => {
    const spread = (all: Uint32Array): Uint32Array => {
      const within = all.subarray(lowerBound(all, first - 1), lowerBound(all, last + 1));
      const every = Math.ceil(within.length / SAMPLES);
      return within.filter((_, index) => index % every === 0);
    };
    const chosen = new Set([...spread(run.outline.commandEnds), ...(stops ? spread(stops) : [])]);
    const steps = last > MAX_SAMPLED_STEPS ? [] : [...chosen].sort((a, b) => a - b);
    let wanted = true;
    void run.pictures(steps, lens).then((pictures) => wanted && setSamples(pictures));
    return () => {
      wanted = false;
    };
  }, [run, first, last, lens, stops]);
  return samples;
}
