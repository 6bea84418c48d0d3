// A challenge in which the student is the scheduler, and looks for the order that does harm.
import { type JSX, use } from 'react';
import { packLink } from '../../../../lib/link/index.ts';
import { SETTINGS, type SettingName } from '../../../../lib/scenario/index.ts';
import { Sentence } from '../../../figure/player/Sentence.tsx';
import { RunNotice } from '../../../figure/RunNotice.tsx';
import { Boundary } from '../../../ui/Boundary.tsx';
import type { ChallengeProps } from '../Challenge.tsx';
import { Goals, Help } from '../Goals.tsx';
import { InApp } from '../Link.tsx';
import { Prose } from '../Prose.tsx';
import { challengeKey } from '../solved.ts';
import { Board } from './Board.tsx';
import { type Played, useRace } from './useRace.ts';

function Log({ played: { turns, moves } }: { played: Played }): JSX.Element {
  return (
    <details className="race-log">
      <summary>
        Your moves, by CPU: <code>{moves.join(' ') || 'none yet'}</code>
      </summary>
      <ol>
        {turns.slice(0, moves.length).map(({ step, cpu, events }) => (
          <li key={step}>
            <strong>CPU {cpu}.</strong>{' '}
            <Sentence phrase={events.flatMap((it) => [...it.sentence, ' '])} />
          </li>
        ))}
      </ol>
    </details>
  );
}

/** The step in which each safeguard is seen at work. */
const AT_WORK: Record<string, string> = {
  pte_recheck: 'pte_changed',
  reclaim_flush: 'tlb_flush',
  walk_trylock: 'trylock_failed',
  xuid_check: 'ptrace',
  owner_check: 'frame_cleared',
};

function WithSafeguard({ played, safeguard }: { played: Played; safeguard: string }): JSX.Element {
  const { turns, moves, over } = played;
  const [found] = turns
    .slice(0, moves.length)
    .flatMap(({ events }, at) =>
      events.flatMap(({ event, sentence }) =>
        event.kind === AT_WORK[safeguard] ? { at, sentence } : [],
      ),
    );
  return (
    <>
      <strong>
        {over
          ? 'With the safeguard, no harm is done.'
          : 'With the safeguard, the race is not over yet. Go on moving, or press Play out.'}
      </strong>
      {found && (
        <p>
          It acts in move {found.at + 1}. <Sentence phrase={found.sentence} />
        </p>
      )}
    </>
  );
}

export default function Race({
  episode,
  challenge,
  assignment,
  onLeave,
  children,
}: ChallengeProps): JSX.Element {
  const { handle, played, guarded, solved, setMoves, setGuarded } = useRace(
    assignment?.key ?? challengeKey(episode),
    challenge,
    assignment?.onSolved,
  );
  const safeguard = challenge.safeguard as SettingName;
  const settings = `${safeguard}=${guarded ? 'on' : 'off'}`;
  const link = played && packLink({ scenario: played.run.text, settings, views: 'race stacks' });
  const inApp = use(InApp);
  const speaks = played && (solved || played.over || (played.guarded && played.moves.length > 0));
  return (
    <div className="workspace challenge race">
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
          <Goals challenge={challenge} judgements={played && (played.judgements ?? [])} />
          <label className={guarded ? 'safeguard on' : 'safeguard'}>
            <input
              type="checkbox"
              role="switch"
              aria-checked={guarded}
              checked={guarded}
              onChange={() => setGuarded(!guarded)}
            />
            <span>
              <strong>
                Safeguard <code>{safeguard}</code> is {guarded ? 'on' : 'off'}
              </strong>
              When on: {SETTINGS[safeguard].about}.
            </span>
          </label>
          {['invalid', 'crashed'].includes(handle.status.kind) && <RunNotice handle={handle} />}
          <div className="won" aria-live="polite">
            {speaks && (
              <div className="recap">
                {solved ? (
                  <>
                    <strong>
                      Solved. Now switch the safeguard on, to replay the same moves with it.
                    </strong>
                    <Prose nodes={challenge.explanation} />
                  </>
                ) : played.guarded ? (
                  <WithSafeguard played={played} safeguard={safeguard} />
                ) : (
                  <strong>That order did no harm. Undo some moves, and try another.</strong>
                )}
              </div>
            )}
          </div>
          {played && <Log played={played} />}
          <Help
            challenge={challenge}
            marked={assignment !== undefined}
            solved={solved}
            onReset={() => setMoves([])}
          />
          {link && inApp && (
            <p className="race-link">
              <a href={`#/playground?${link}`}>
                Open this schedule in the playground, to share or embed it
              </a>
            </p>
          )}
          {/* On a phone it would come between the goal and the game. */}
          {(solved || guarded) && children}
        </div>
      </article>
      {played && (
        <Boundary retryOn={played}>
          <Board played={played} solved={solved} views={challenge.views} onMoves={setMoves} />
        </Boundary>
      )}
    </div>
  );
}
