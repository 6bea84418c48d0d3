// Homework with a seed for each student starts by asking whose it is.
import { type ReactNode, useId, useState } from 'react';
import { idKey, seedFor } from '../../../lib/exercise/index.ts';
import { problemsIn } from '../../ui/Boundary.tsx';
import { describeProblem } from '../../ui/Problems.tsx';
import { forget, recall, remember, useStored } from '../../ui/storage.ts';
import { keyOf } from './works.ts';

interface Props {
  /** With {id} in it. */
  readonly seed: string;
  children(own: string): ReactNode;
}

export function AskId({ seed, children }: Props): ReactNode {
  const key = `student.1.${seed}`;
  const kept = useStored(key);
  const [typed, setTyped] = useState('');
  const [refusal, setRefusal] = useState('');
  const field = useId();

  function start(): void {
    try {
      seedFor(seed, typed);
      remember(key, idKey(typed));
    } catch (error) {
      setRefusal(problemsIn(error).map(describeProblem).join(' '));
    }
  }

  // Work that was begun under this very seed stays where it is.
  if (recall(keyOf(seed)) !== undefined) return children(seed);
  if (kept)
    return (
      <>
        <div className="exercise-bar whose">
          <p>
            These are the questions of student <strong>{kept}</strong>.
          </p>
          <button type="button" onClick={() => forget(key)}>
            That is not my id
          </button>
        </div>
        {children(seedFor(seed, kept))}
      </>
    );
  return (
    <div className="exercise-answer ask-id">
      <label className="ask-words" htmlFor={field}>
        Your student id
      </label>
      <p className="hint">
        Each student gets questions of their own. Type your id as it stands on the class list, or
        your work cannot be counted.
      </p>
      <div className="row">
        <input
          id={field}
          type="text"
          autoCapitalize="off"
          spellCheck={false}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={(event) => event.key === 'Enter' && start()}
        />
        <button type="button" className="primary" onClick={start}>
          Start
        </button>
      </div>
      {refusal && (
        <p className="notice wrong" role="alert">
          {refusal}
        </p>
      )}
    </div>
  );
}
