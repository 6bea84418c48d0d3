// The picture beside a question: the machine at a step that does not yet show the answer.

import { type JSX, useMemo, useRef } from 'react';
import { type Question, scenarioOf, stepsOf } from '../../../lib/exercise/index.ts';
import type { Run } from '../../engine/engine.ts';
import { usePlayer } from '../../figure/player/usePlayer.ts';
import { RunNotice } from '../../figure/RunNotice.tsx';
import { StageArea } from '../../figure/StageArea.tsx';
import { useRun } from '../../figure/useRun.ts';
import { useFit, useSide } from '../../figure/useSide.ts';
import { Stage } from '../../stage/Stage.tsx';
import { suitedTo } from '../../views/index.ts';

const CALM = { active: [], badges: new Map(), origins: new Map() };

function OneStep({ run, question }: { run: Run; question: Question }): JSX.Element {
  const area = useRef<HTMLDivElement>(null);
  const step = useMemo(() => stepsOf(question, run.outline).drawn, [question, run]);
  const stops = useMemo(() => Uint32Array.of(step), [step]);
  const player = usePlayer({ outline: run.outline, stops, step, onStep() {} });
  const side = useSide(
    run,
    { player, views: suitedTo(run.settings, question.picture), range: [step + 1, step] },
    area,
  );
  const fit = useFit(side);
  return (
    <StageArea ref={area} fit={fit}>
      {side && fit && <Stage emphasis={CALM} fit={fit} speed={1} />}
    </StageArea>
  );
}

export function Before({ question }: { question: Question }): JSX.Element {
  // Where it can, it runs only the setup, so that the picture cannot know the answer.
  const handle = useRun(scenarioOf(question.drawnAt ? question : { ...question, lines: [] }));
  return (
    <figure className="exercise-picture">
      <figcaption>
        {question.caption ?? (question.drawnAt ? 'The machine' : 'The machine beforehand')}
      </figcaption>
      <RunNotice handle={handle} />
      {handle.run && <OneStep run={handle.run} question={question} />}
    </figure>
  );
}
