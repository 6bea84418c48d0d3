// Where an answer is typed. One that cannot be read is not taken, and so is not wrong.
import { type InputHTMLAttributes, type JSX, useId, useState } from 'react';
import type { Question } from '../../../lib/exercise/index.ts';
import { isSettled, judge, MAX_ANSWER_LENGTH } from '../../../lib/exercise/index.ts';
import { AnswerGrid } from './AnswerGrid.tsx';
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

export const isTyped = (draft = ''): boolean => /[^\s;]/.test(draft);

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

  function type(typed: string): void {
    onDraft(typed);
    setRefused(false);
  }

  const { grid, hint } = question.form;
  const common: InputHTMLAttributes<HTMLInputElement> = {
    type: 'text',
    readOnly: done,
    autoComplete: 'off',
    autoCapitalize: 'off',
    autoCorrect: 'off',
    spellCheck: false,
    'aria-describedby': `${id}-hint`,
    onKeyDown(event) {
      if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
      event.preventDefault(); // or it would also press a button that takes the focus
      check();
    },
  };
  const Ask = grid ? 'p' : 'label';
  // No <form>: a sandboxed frame may not submit one, even to a script.
  return (
    <div className="exercise-answer">
      <Ask className="ask-words" {...(!grid && { htmlFor: id })}>
        <Words text={question.ask} />
      </Ask>
      <p id={`${id}-hint`} className="hint">
        {hint}
      </p>
      {grid && (
        <AnswerGrid
          {...{ grid, common }}
          text={given ?? text}
          answer={done ? question.answer : undefined}
          refused={refused && !done}
          onChange={type}
        />
      )}
      <div className="row">
        {!grid && (
          <input
            {...common}
            id={id}
            value={given ?? text}
            maxLength={MAX_ANSWER_LENGTH}
            aria-invalid={refused && !done}
            onChange={({ target }) => type(target.value)}
          />
        )}
        <button type="button" className="primary" aria-disabled={done} onClick={check}>
          Check
        </button>
      </div>
      {refused && !done && (
        <p className="notice" role="alert">
          {!isTyped(text)
            ? 'Type an answer first.'
            : grid
              ? 'A part is empty or cannot be read, so this does not count yet.'
              : 'That cannot be read as an answer, so it does not count.'}{' '}
          {hint}
        </p>
      )}
    </div>
  );
}
