// Where an answer is typed. One that cannot be read is not taken, and so is not wrong.
import { type JSX, useId, useState } from 'react';
import type { Question } from '../../../lib/exercise/index.ts';
import { isSettled, judge, MAX_ANSWER_LENGTH } from '../../../lib/exercise/index.ts';
import { Words } from './Facts.tsx';

export interface AnswerProps {
  readonly question: Question;
  /** The answer that was taken, if there is one. */
  readonly given: string | undefined;
  /** What has been typed and not yet checked. */
  readonly draft: string;
  onDraft(text: string): void;
  onAnswer(given: string): void;
}

export function AnswerForm({
  question,
  given,
  draft: text,
  onDraft,
  onAnswer,
}: AnswerProps): JSX.Element {
  const id = useId();
  const [refused, setRefused] = useState(false);
  const done = given !== undefined;

  function check(): void {
    if (done) return;
    const readable = isSettled(judge(question, text));
    setRefused(!readable);
    if (readable) onAnswer(text.trim());
  }

  // No <form>: a sandboxed frame may not submit one, even to a script.
  return (
    <div className="exercise-answer">
      <label htmlFor={id}>
        <Words text={question.ask} />
      </label>
      <p id={`${id}-hint`} className="hint">
        {question.form.hint}
      </p>
      <div className="row">
        <input
          id={id}
          type="text"
          value={given ?? text}
          readOnly={done}
          maxLength={MAX_ANSWER_LENGTH}
          autoComplete="off"
          autoCapitalize="off"
          autoCorrect="off"
          spellCheck={false}
          aria-describedby={`${id}-hint`}
          aria-invalid={refused && !done}
          onChange={({ target }) => {
            onDraft(target.value);
            setRefused(false);
          }}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
            event.preventDefault(); // or it would also press a button that takes the focus
            check();
          }}
        />
        <button type="button" className="primary" aria-disabled={done} onClick={check}>
          Check
        </button>
      </div>
      {refused && !done && (
        <p className="notice" role="alert">
          {text.trim()
            ? 'That cannot be read as an answer, so it does not count.'
            : 'Type an answer first.'}{' '}
          {question.form.hint}
        </p>
      )}
    </div>
  );
}
