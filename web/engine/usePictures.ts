import { useEffect, useMemo, useReducer, useState } from 'react';
import { lowerBound } from '../../wasm/src/outline.ts';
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

/** Pictures from across a stretch of steps, so that the stage can keep room for what is to come. */
export function useSamples(
  run: Run,
  first: number,
  last: number,
  lens: Lens,
): readonly Picture[] | undefined {
  const [samples, setSamples] = useState<readonly Picture[]>();
  useEffect(() => {
    const { commandEnds } = run.outline;
    const ends = commandEnds.subarray(
      lowerBound(commandEnds, first - 1),
      lowerBound(commandEnds, last + 1),
    );
    const every = Math.ceil(ends.length / SAMPLES);
    const steps =
      last > MAX_SAMPLED_STEPS ? [] : [...ends.filter((_, index) => index % every === 0)];
    let wanted = true;
    void run.pictures(steps, lens).then((pictures) => wanted && setSamples(pictures));
    return () => {
      wanted = false;
    };
  }, [run, first, last, lens]);
  return samples;
}
