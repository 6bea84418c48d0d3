// The front page's moving picture: a real run, on a loop.

import { type JSX, useEffect, useMemo, useRef, useState } from 'react';
import scenario from '../../../lessons/front-page.scn?raw';
import type { View } from '../../../lib/lesson/index.ts';
import { eventAt } from '../../../lib/timeline/index.ts';
import type { Run } from '../../engine/engine.ts';
import { Sentence } from '../../figure/player/Sentence.tsx';
import { usePlayer } from '../../figure/player/usePlayer.ts';
import { RunNotice } from '../../figure/RunNotice.tsx';
import { TablesButton } from '../../figure/TablesButton.tsx';
import { useRun } from '../../figure/useRun.ts';
import { useFit, useSide } from '../../figure/useSide.ts';
import { useTables } from '../../figure/useTables.ts';
import { Stage } from '../../stage/Stage.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { onDemand } from '../../ui/onDemand.tsx';

const Tables = onDemand(() => import('../../figure/Tables.tsx'));

const VIEWS: readonly View[] = ['memory'];
const HIGHLIGHTS = ['page_fault', 'page_copied', 'cow_remapped', 'command_end'];
const BEAT_MS = 2600;

function RunningDemo({ run }: { run: Run }): JSX.Element {
  const { outline } = run;
  const stops = useMemo(() => {
    const steps = [...outline.kinds.keys()];
    const fork = steps.find((step) => eventAt(outline, step) === 'fork') ?? 0;
    return Uint32Array.from(
      steps.filter((step) => step > fork && HIGHLIGHTS.includes(eventAt(outline, step))),
    );
  }, [outline]);
  const [beat, setBeat] = useState(0);
  const [paused, setPaused] = useState(
    () => matchMedia('(prefers-reduced-motion: reduce)').matches,
  );
  const player = usePlayer({
    outline,
    stops,
    step: stops[beat % stops.length] ?? 0,
    onStep: () => {},
  });
  const [tabular, toggleTables] = useTables();
  const area = useRef<HTMLDivElement>(null);
  const side = useSide(run, { player, views: VIEWS }, area);
  const fit = useFit(side);

  useEffect(() => {
    if (paused) return;
    const timer = setInterval(() => setBeat((it) => it + 1), BEAT_MS);
    return () => clearInterval(timer);
  }, [paused]);

  return (
    <>
      <div className="stage-area" ref={area}>
        {side && fit && !tabular && <Stage emphasis={side.emphasis} fit={fit} speed={1} />}
        {side && tabular && <Tables side={side} player={player} />}
      </div>
      <div className="demo-caption">
        <p className="sentence">{side && <Sentence phrase={side.snapshot.sentence} />}</p>
        <button
          type="button"
          className="control"
          aria-label={paused ? 'Play' : 'Pause'}
          onClick={() => setPaused(!paused)}
        >
          <Icon name={paused ? 'play' : 'pause'} />
        </button>
        <TablesButton on={tabular} onToggle={toggleTables} />
      </div>
    </>
  );
}

export function Demo(): JSX.Element {
  const handle = useRun(scenario);
  return (
    <section className="demo" aria-label="A fork and a copy-on-write fault, running now">
      <RunNotice handle={handle} />
      {handle.run && <RunningDemo run={handle.run} />}
    </section>
  );
}
