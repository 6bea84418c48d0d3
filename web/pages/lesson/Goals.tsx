// A challenge's goals, and the help that a student can ask for.
import { type JSX, useState } from 'react';
import { type Judgement, solutionOf } from '../../../lib/check/index.ts';
import type { Challenge as Data, Prose as Words } from '../../../lib/lesson/index.ts';
import { rounded } from '../../../lib/text/index.ts';
import { Ask } from '../../ui/Ask.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { Prose } from './Prose.tsx';

/** Only then does the number that was measured mean anything to the student. */
const namesNumber = (text: Words): boolean =>
  text.some((it) => it.type === 'text' && /\d/.test(it.value));

export function Goals({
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

export function Help({
  challenge,
  solved,
  marked,
  onReset,
}: {
  challenge: Data;
  solved: boolean;
  /** It is homework, so there are hints but no solution. */
  marked: boolean;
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
        {!shown && !(marked && given === hints.length) && (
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
          {challenge.safeguard
            ? 'Take back all your moves?'
            : 'Replace your lines with those that the challenge started with?'}
        </Ask>
      )}
    </>
  );
}
