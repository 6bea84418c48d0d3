// A lesson's challenge: the student writes some lines of a scenario, and the simulator judges its run.
import { type JSX, type ReactNode, use, useMemo, useState } from 'react';
import { type Judgement, solutionOf, startOf } from '../../../lib/check/index.ts';
import type { Challenge as Data, Episode, Prose as Words } from '../../../lib/lesson/index.ts';
import { rounded } from '../../../lib/text/index.ts';
import { firstStepOf } from '../../../lib/timeline/index.ts';
import type { Run } from '../../engine/engine.ts';
import { Figure } from '../../figure/Figure.tsx';
import { HostContext } from '../../figure/host.ts';
import { chooseStops, stopIndex } from '../../figure/player/stops.ts';
import { usePlayer } from '../../figure/player/usePlayer.ts';
import { RunNotice } from '../../figure/RunNotice.tsx';
import { Ask } from '../../ui/Ask.tsx';
import { Boundary } from '../../ui/Boundary.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { useInView } from '../../ui/useInView.ts';
import { ChallengeLines } from './ChallengeLines.tsx';
import { Prose } from './Prose.tsx';
import { useAttempt } from './useAttempt.ts';

interface Props {
  readonly episode: Episode;
  readonly challenge: Data;
  onLeave(): void;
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

/** Only then does the number that was measured mean anything to the student. */
const namesNumber = (text: Words): boolean =>
  text.some((it) => it.type === 'text' && /\d/.test(it.value));

function Goals({
  challenge,
  judgements,
}: {
  challenge: Data;
  judgements: readonly Judgement[] | undefined;
}): JSX.Element {
  return (
    <ul className="goals" aria-label="Goals" aria-busy={!judgements}>
      {challenge.goals.map(({ text, line }, at) => {
        const { met, measure } = judgements?.[at] ?? {};
        return (
          <li key={line} className={met ? 'met' : undefined}>
            <span className="mark">{met && <Icon name="tick" />}</span>
            <span>
              <span className="spoken">{met ? 'Met: ' : 'Not met: '}</span>
              <Prose nodes={text} />
              {!met && measure !== undefined && namesNumber(text) && (
                <em> (now {rounded(measure)})</em>
              )}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

function Help({
  challenge,
  solved,
  onReset,
}: {
  challenge: Data;
  solved: boolean;
  onReset(): void;
}): JSX.Element {
  const { hints, explanation } = challenge;
  const [given, setGiven] = useState(0);
  const [asking, setAsking] = useState(false);
  const shown = given > hints.length;
  const next =
    given === hints.length ? 'Show a solution' : given === 0 ? 'Give me a hint' : 'Another hint';
  return (
    <>
      <div className="hints" aria-live="polite">
        {hints.slice(0, given).map((hint, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the hints never move.
          <blockquote key={at}>
            <Prose nodes={hint} />
          </blockquote>
        ))}
        {shown && <pre>{solutionOf(challenge).join('\n…\n')}</pre>}
        {shown && !solved && <Prose nodes={explanation} />}
      </div>
      <div className="buttons">
        {!shown && (
          <button type="button" onClick={() => setGiven(given + 1)}>
            {next}
          </button>
        )}
        <button type="button" className="quiet" onClick={() => setAsking(true)}>
          Start again
        </button>
      </div>
      {asking && (
        <Ask
          choices={{ 'Keep mine': undefined, 'Start again': onReset }}
          onDone={() => setAsking(false)}
        >
          Replace your lines with those that the challenge started with?
        </Ask>
      )}
    </>
  );
}

export default function Challenge({ episode, challenge, onLeave, children }: Props): JSX.Element {
  const attempting = useAttempt(episode, challenge);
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
          <button type="button" className="quiet way-back" onClick={onLeave}>
            ← Back to the lesson
          </button>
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
