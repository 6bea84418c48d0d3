// One question: its facts, the answer, the verdict, and the replay.

import { type JSX, type ReactNode, useEffect, useRef, useState } from 'react';
import { type Block, judge } from '../../../lib/exercise/index.ts';
import { Icon } from '../../ui/Icon.tsx';
import { useInView } from '../../ui/useInView.ts';
import { AnswerForm, type AnswerProps } from './AnswerForm.tsx';
import { Before } from './Before.tsx';
import { Fact, Words } from './Facts.tsx';
import { Replay } from './Replay.tsx';

interface Props extends AnswerProps {
  /** Comes before the title, such as "Question 2 of 6". */
  readonly label: string;
  /** The reader pressed a button to get here, and that button is gone: the focus follows them. */
  readonly summoned: boolean;
  /** What to do once it is answered. */
  readonly children: ReactNode;
}

export function Sheet({ label, summoned, children, ...answering }: Props): JSX.Element {
  const { question, given } = answering;
  const { title, picture, form } = question;
  const heading = useRef<HTMLHeadingElement>(null);
  const [fresh] = useState(given === undefined);
  const [watching, setWatching] = useState(false);
  const [line, setLine] = useState<number>();
  useEffect(() => {
    if (summoned) heading.current?.focus();
  }, [summoned]);

  const verdict = given === undefined ? undefined : judge(question, given);
  const reply = useInView<HTMLDivElement>(verdict !== undefined);
  const replays = verdict === 'wrong' || watching;
  const drawn = question.facts.filter((it) => 'drawn' in it);
  const told = question.facts.filter((it) => !('drawn' in it));
  const facts = (blocks: readonly Block[]): JSX.Element[] =>
    blocks.map((block, index) => (
      // biome-ignore lint/suspicious/noArrayIndexKey: the blocks never move.
      <Fact key={index} block={block} lit={replays ? line : undefined} />
    ));
  return (
    <div className="exercise">
      <div className="exercise-facts">
        <h2 ref={heading} tabIndex={-1}>
          <small>{label}</small> {title}
        </h2>
        {facts(told)}
        {drawn.length > 0 && (
          <details>
            <summary>The picture's {drawn.length > 1 ? 'tables' : 'table'}, as text</summary>
            {facts(drawn)}
          </details>
        )}
      </div>
      {!replays && picture.length > 0 && <Before question={question} />}
      <div className="exercise-reply" ref={reply}>
        <AnswerForm {...answering} />
        <div className={`exercise-verdict ${verdict ?? ''}`} aria-live="polite">
          {verdict && (
            <>
              <strong>
                <Icon name={verdict === 'right' ? 'tick' : 'close'} />
                <span>
                  {form.grid ? (
                    verdict === 'right' ? (
                      'Right.'
                    ) : (
                      'Not quite. Each wrong part now shows its answer.'
                    )
                  ) : (
                    <>
                      {verdict === 'right' ? 'Right: ' : 'Not quite. The answer is '}
                      <code>{question.answer}</code>.
                    </>
                  )}
                </span>
              </strong>
              <p>
                <Words text={question.reason} />
              </p>
            </>
          )}
        </div>
        {verdict && (
          <div className="row">
            {children}
            {verdict === 'right' && (
              <button type="button" aria-expanded={watching} onClick={() => setWatching(!watching)}>
                {watching ? 'Hide the steps' : 'Watch the steps'}
              </button>
            )}
          </div>
        )}
      </div>
      {replays && <Replay question={question} plays={fresh || watching} onLine={setLine} />}
    </div>
  );
}
