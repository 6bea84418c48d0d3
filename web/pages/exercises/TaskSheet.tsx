// A challenge as one question of homework. The first attempt that meets its goals is the answer.
import { type JSX, type ReactNode, useEffect, useState } from 'react';
import {
  MAX_ATTEMPT_LENGTH,
  readAttempt,
  spellAttempt,
  type Task,
} from '../../../lib/exercise/index.ts';
import { number } from '../../../lib/text/index.ts';
import { onDemand } from '../../ui/onDemand.tsx';
import { recall } from '../../ui/storage.ts';
import { store } from '../lesson/solved.ts';

const Challenge = onDemand(() => import('../lesson/Challenge.tsx'));
const Race = onDemand(() => import('../lesson/race/Race.tsx'));

interface Props {
  readonly task: Task;
  readonly label: string;
  /** Where this student's lines are kept while they work. */
  readonly storageKey: string;
  readonly given: string | undefined;
  onAnswer(given: string): void;
  /** What to do once it is solved. */
  readonly children: ReactNode;
}

export function TaskSheet({
  task,
  label,
  storageKey: key,
  given,
  onAnswer,
  children,
}: Props): JSX.Element {
  const { episode, challenge } = task;
  const [tooLong, setTooLong] = useState(false);
  // Answers that were loaded from a file bring their lines with them.
  useEffect(() => {
    const edits = given && recall(key) === undefined && readAttempt(challenge, given);
    if (edits) store(key, { edits });
  }, [key, given, challenge]);

  function onSolved(edits: readonly string[]): void {
    const attempt = spellAttempt(edits);
    setTooLong(attempt.length > MAX_ATTEMPT_LENGTH);
    if (given === undefined && attempt.length <= MAX_ATTEMPT_LENGTH) onAnswer(attempt);
  }

  const Shown = challenge.safeguard ? Race : Challenge;
  return (
    <div className="exercise-task">
      <div className="row">
        <p aria-live="polite">
          {label}.{' '}
          {given === undefined
            ? 'Try as often as you like. It counts as soon as every goal is met.'
            : 'Your attempt is saved with your answers.'}
        </p>
        {given !== undefined && children}
      </div>
      {tooLong && given === undefined && (
        <p className="notice wrong" role="alert">
          Your lines are too long to hand in. Shorten them, comments included, to{' '}
          {number(MAX_ATTEMPT_LENGTH)} characters.
        </p>
      )}
      <Shown {...{ episode, challenge }} assignment={{ key, onSolved }}>
        {null}
      </Shown>
    </div>
  );
}
