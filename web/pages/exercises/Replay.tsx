// The steps that explain an answer, in the usual figure.
import { type JSX, use, useEffect, useEffectEvent, useMemo, useState } from 'react';
import { type Question, scenarioOf, stepsOf } from '../../../lib/exercise/index.ts';
import { commandAt } from '../../../lib/timeline/index.ts';
import type { Run } from '../../engine/engine.ts';
import { Figure } from '../../figure/Figure.tsx';
import { type Host, HostContext } from '../../figure/host.ts';
import { chooseStops, stopsIn } from '../../figure/player/stops.ts';
import { usePlayer } from '../../figure/player/usePlayer.ts';
import { RunNotice } from '../../figure/RunNotice.tsx';
import { useRun } from '../../figure/useRun.ts';
import { suitedTo } from '../../views/index.ts';

interface Props {
  readonly question: Question;
  /** Whether to start by itself, for a reader who does not mind motion. */
  readonly plays: boolean;
  /** Told which of the question's lines is running, from 0. */
  onLine(index: number): void;
}

function Steps({ question, plays, onLine, run }: Props & { run: Run }): JSX.Element {
  const { outline } = run;
  const views = useMemo(() => suitedTo(run.settings, question.views), [run, question]);
  const given = question.setup.length;
  const stops = useMemo(() => {
    const { first, last } = stepsOf(question, outline);
    return stopsIn(
      chooseStops(outline, () => ({ views, pace: 'step' })),
      [first, last],
    );
  }, [outline, question, views]);
  const [step, onStep] = useState(0);
  const player = usePlayer({ outline, stops, step, onStep });
  const line = (outline.commandLines[commandAt(outline, player.step)] ?? 0) - given - 1;
  useEffect(() => onLine(line), [onLine, line]);
  const start = useEffectEvent(() => {
    if (plays && !matchMedia('(prefers-reduced-motion: reduce)').matches) player.play();
  });
  useEffect(() => start(), []);
  return (
    <Figure run={run} player={player} views={views} range={[stops[0] ?? 0, stops.at(-1) ?? 0]} />
  );
}

export function Replay(props: Props): JSX.Element {
  const handle = useRun(scenarioOf(props.question));
  const outer = use(HostContext);
  // The page around it scrolls, so the replay hears keys only while it has the focus.
  const [keyboard, setKeyboard] = useState<HTMLElement | null>(null);
  const host = useMemo<Host>(
    () => ({ ...outer, keyboard: keyboard ?? outer.keyboard, onChange() {} }),
    [outer, keyboard],
  );
  return (
    <figure className="exercise-picture replay" ref={setKeyboard}>
      <figcaption>What happens, step by step</figcaption>
      <HostContext value={host}>
        <RunNotice handle={handle} />
        {handle.run && <Steps {...props} run={handle.run} />}
      </HostContext>
    </figure>
  );
}
