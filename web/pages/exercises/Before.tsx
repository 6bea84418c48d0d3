// The machine before a question. Only the setup is run, so the picture cannot know the answer.

import { type JSX, useMemo, useRef } from 'react';
import type { View } from '../../../lib/lesson/index.ts';
import type { Run } from '../../engine/engine.ts';
import { usePlayer } from '../../figure/player/usePlayer.ts';
import { RunNotice } from '../../figure/RunNotice.tsx';
import { useRun } from '../../figure/useRun.ts';
import { useFit, useSide } from '../../figure/useSide.ts';
import { Stage } from '../../stage/Stage.tsx';

function LastStep({ run, views }: { run: Run; views: readonly View[] }): JSX.Element {
  const area = useRef<HTMLDivElement>(null);
  const step = run.outline.kinds.length - 1;
  const stops = useMemo(() => Uint32Array.of(step), [step]);
  const player = usePlayer({ outline: run.outline, stops, step, onStep() {} });
  const side = useSide(run, { player, views, range: [step + 1, step] }, area);
  const fit = useFit(side);
  return (
    <div className="stage-fill" ref={area}>
      {side && fit && <Stage emphasis={side.emphasis} fit={fit} speed={1} />}
    </div>
  );
}

export function Before({
  setup,
  views,
}: {
  setup: readonly string[];
  views: readonly View[];
}): JSX.Element {
  const handle = useRun(setup.join('\n'));
  return (
    <figure className="exercise-picture">
      <figcaption>The machine beforehand</figcaption>
      <RunNotice handle={handle} />
      <div className="stage-area">{handle.run && <LastStep run={handle.run} views={views} />}</div>
    </figure>
  );
}
