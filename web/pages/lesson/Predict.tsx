// Predict, then see: the verdict waits until the simulator has shown the answer.

import { type JSX, use } from 'react';
import type { Question } from '../../../lib/lesson/index.ts';
import { Icon } from '../../ui/Icon.tsx';
import { useInView } from '../../ui/useInView.ts';
import { InApp } from './Link.tsx';
import { Prose } from './Prose.tsx';

interface Props {
  readonly question: Question;
  readonly answer: number | undefined;
  readonly revealed: boolean;
  /** A prediction cannot be made or changed by one who has seen the answer. */
  readonly fixed: boolean;
  /** The picture is waiting for it. */
  readonly awaited: boolean;
  onAnswer(option: number): void;
  /** Nothing once it has been answered or skipped. */
  readonly onSkip: (() => void) | undefined;
}

export function Predict({
  question: { prompt, options },
  answer,
  revealed,
  fixed,
  awaited,
  onAnswer,
  onSkip,
}: Props): JSX.Element {
  const correct = options.findIndex((option) => option.correct);
  const verdict = answer === correct ? 'You were right.' : 'Not what you expected.';
  const told = useInView<HTMLDivElement>(revealed && answer !== undefined);
  // A host's own calls can hold an embed for a moment, and its page must not move for that.
  const box = useInView<HTMLElement>(use(InApp) && awaited, true);
  const explained = options.filter((_, index) => index === answer || index === correct);
  return (
    <section ref={box} className={awaited ? 'predict awaited' : 'predict'} aria-label="Predict">
      <h3>Predict</h3>
      <Prose nodes={prompt} />
      <div className="options">
        {options.map((option, index) => (
          <button
            // biome-ignore lint/suspicious/noArrayIndexKey: the options never move.
            key={index}
            type="button"
            className={revealed ? (option.correct ? 'right' : index === answer ? 'wrong' : '') : ''}
            aria-pressed={index === answer}
            aria-disabled={fixed}
            onClick={() => fixed || onAnswer(index)}
          >
            <span className="mark">
              {revealed && (option.correct || index === answer) && (
                <Icon name={option.correct ? 'tick' : 'close'} />
              )}
            </span>
            <span>
              <Prose nodes={option.text} plain />
              {revealed && option.correct && <span className="spoken"> (the right answer)</span>}
            </span>
          </button>
        ))}
      </div>
      {onSkip && (
        <button type="button" className="quiet skip-question" onClick={onSkip}>
          Skip this question
        </button>
      )}
      <div ref={told} className="verdict" aria-live="polite">
        {revealed && answer !== undefined && <strong>{verdict}</strong>}
        {revealed && (
          <Prose
            nodes={explained
              .toSorted((a, b) => Number(a.correct) - Number(b.correct))
              .flatMap((it) => it.feedback)}
          />
        )}
        {!revealed && answer !== undefined && (
          <p>Now press Next step, and see what really happens.</p>
        )}
      </div>
    </section>
  );
}
