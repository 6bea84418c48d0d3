// A scenario to step through but not to edit.
import { type JSX, useMemo } from 'react';
import type { Setup } from '../../lib/link/index.ts';
import { splitLines } from '../../lib/text/index.ts';
import type { Run } from '../engine/engine.ts';
import { suitedTo } from '../views/index.ts';
import { Figure } from './Figure.tsx';
import { chooseStops } from './player/stops.ts';
import { usePlayer } from './player/usePlayer.ts';
import { RunNotice } from './RunNotice.tsx';
import { Script } from './Script.tsx';
import { useExcerpt } from './useExcerpt.ts';
import { useRun } from './useRun.ts';

const DEFAULT_VIEWS = ['memory'] as const;

function RunningScenario({ run, setup }: { run: Run; setup: Setup }): JSX.Element {
  const views = useMemo(() => suitedTo(run.settings, setup.views ?? DEFAULT_VIEWS), [run, setup]);
  const stops = useMemo(
    () => chooseStops(run.outline, () => ({ views, pace: 'step' })),
    [run, views],
  );
  const player = usePlayer(useExcerpt(run.outline, stops, setup));
  const lines = useMemo(
    () =>
      splitLines(run.text).flatMap((text, index) =>
        text.trim() ? [{ text, line: index + 1 }] : [],
      ),
    [run],
  );
  return (
    <div className={setup.guide ? 'workspace scenario' : 'workspace bare'}>
      {setup.guide && <Script lines={lines} player={player} />}
      <Figure
        run={run}
        player={player}
        views={views}
        range={[player.stops[0] ?? 0, player.stops.at(-1) ?? 0]}
      />
    </div>
  );
}

export function ScenarioView({ text, setup }: { text: string; setup: Setup }): JSX.Element {
  const handle = useRun(text, setup.settings, setup.compare, 'older');
  return (
    <>
      <RunNotice handle={handle} />
      {handle.run && <RunningScenario run={handle.run} setup={setup} />}
    </>
  );
}
