// A lesson's challenge: the student writes some lines of a scenario, and the simulator judges its run.
import { type JSX, type ReactNode, use, useMemo, useState } from 'react';
import { startOf } from '../../../lib/check/index.ts';
import type { Challenge as Data, Episode } from '../../../lib/lesson/index.ts';
import { firstStepOf } from '../../../lib/timeline/index.ts';
import type { Run } from '../../engine/engine.ts';
import { Figure } from '../../figure/Figure.tsx';
import { HostContext } from '../../figure/host.ts';
import { chooseStops, stopIndex } from '../../figure/player/stops.ts';
import { usePlayer } from '../../figure/player/usePlayer.ts';
import { RunNotice } from '../../figure/RunNotice.tsx';
import { Boundary } from '../../ui/Boundary.tsx';
import { useInView } from '../../ui/useInView.ts';
import { ChallengeLines } from './ChallengeLines.tsx';
import { Goals, Help } from './Goals.tsx';
import { Prose } from './Prose.tsx';
import { type Assignment, challengeKey } from './solved.ts';
import { useAttempt } from './useAttempt.ts';

export interface ChallengeProps {
  readonly episode: Episode;
  readonly challenge: Data;
  readonly assignment?: Assignment;
  onLeave?(): void;
  /** Where to go next. */
  readonly children: ReactNode;
}

/** Each new run opens at its end, which is what the goals are about. */
function Outcome({
  run,
  challenge,
  firstLine,
}: {
  run: Run;
  challenge: Data;
  firstLine: number;
}): JSX.Element {
  const { outline } = run;
  const { stops, range } = useMemo(() => {
    const all = chooseStops(outline, () => challenge);
    const command = outline.commandLines.findIndex((line) => line >= firstLine);
    const first = challenge.from > 1 && command > 0 ? firstStepOf(outline, command) : 0;
    const range = [first, outline.kinds.length - 1] as const;
    return { stops: all.subarray(stopIndex(all, first - 1)), range };
  }, [outline, challenge, firstLine]);
  const [place, setPlace] = useState<{ run: Run; step: number }>();
  const step = place?.run === run ? place.step : (stops.at(-1) ?? 0);
  const player = usePlayer({ outline, stops, step, onStep: (to) => setPlace({ run, step: to }) });
  // The address and a host page follow the lesson's run, and this is another.
  const { keyboard } = use(HostContext);
  const host = useMemo(() => ({ keyboard, onChange() {} }), [keyboard]);
  return (
    <HostContext value={host}>
      <Figure run={run} player={player} views={challenge.views} range={range} />
    </HostContext>
  );
}

export default function Challenge({
  episode,
  challenge,
  assignment,
  onLeave,
  children,
}: ChallengeProps): JSX.Element {
  const attempting = useAttempt(
    assignment?.key ?? challengeKey(episode),
    challenge,
    assignment?.onSolved,
  );
  const { handle, judgements, solved, setEdits } = attempting;
  // Lines that were stored solve it at once, and then nothing may scroll.
  const [stored] = useState(attempting.attempt.scenario);
  const won = useInView<HTMLDivElement>(solved && attempting.attempt.scenario !== stored);
  const troubled = ['running', 'cancelled', 'crashed'].includes(handle.status.kind);
  return (
    <div className="workspace challenge">
      <article className="guide">
        <header>
          <h1>Challenge: {episode.title}</h1>
          {onLeave && (
            <button type="button" className="quiet way-back" onClick={onLeave}>
              ← Back to the lesson
            </button>
          )}
        </header>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
        <div className="guide-text" tabIndex={0}>
          <Prose nodes={challenge.prose} />
          <Goals challenge={challenge} judgements={judgements} />
          <ChallengeLines challenge={challenge} {...attempting} />
          {troubled && <RunNotice handle={handle} />}
          <div ref={won} className="won" aria-live="polite">
            {solved && (
              <div className="recap">
                <strong>Solved: every goal is met.</strong>
                <Prose nodes={challenge.explanation} />
              </div>
            )}
          </div>
          <Help
            challenge={challenge}
            marked={assignment !== undefined}
            solved={solved}
            onReset={() => setEdits(startOf(challenge))}
          />
          {children}
        </div>
      </article>
      {handle.run && (
        <Boundary retryOn={handle.run}>
          <Outcome run={handle.run} challenge={challenge} firstLine={attempting.firstLine} />
        </Boundary>
      )}
    </div>
  );
}
