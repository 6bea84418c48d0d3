// Homework: its questions in any order, the score so far, and the file to hand in.
import { type JSX, type ReactNode, useMemo, useState } from 'react';
import type { Catalogue, Question } from '../../../lib/exercise/index.ts';
import {
  type Answers,
  type Homework,
  isSettled,
  isTask,
  type Mark,
  type Slot,
  scoreOf,
  slotsOf,
} from '../../../lib/exercise/index.ts';
import { Ask } from '../../ui/Ask.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { isTyped } from './AnswerForm.tsx';
import { HandIn } from './HandIn.tsx';
import { Sheet } from './Sheet.tsx';
import { nameOf, Whose } from './Student.tsx';
import { TaskSheet } from './TaskSheet.tsx';
import { useDrafts } from './useDrafts.ts';
import { type HomeworkHandle, type Standing, useHomework } from './useHomework.ts';
import { useResult } from './useResult.ts';
import { blankWork } from './works.ts';

interface Props {
  readonly homework: Homework;
  /** More to do once a question is answered. */
  more?(question: Question): ReactNode;
  readonly catalogue: Catalogue;
  /** Its seed is one student's, so the page has already said whose it is. */
  readonly personal?: boolean | undefined;
}

/** The first question after this one that is still open, going round; −1 if there is none. */
function nextOpen(marks: readonly Mark[], index: number): number {
  const open = marks.flatMap(({ verdict }, at) => (isSettled(verdict) ? [] : at));
  return open.find((at) => at > index) ?? open[0] ?? -1;
}

function Questions({
  homework,
  more,
  handle,
  standing,
}: Props & { handle: HomeworkHandle; standing: Standing }): JSX.Element {
  const { marks, saved } = standing;
  const { marker, work, adopt } = handle;
  const [drafts, setDrafts] = useDrafts(homework.seed, work);
  /** An answer that waits until it is known whose work it joins. */
  const [held, setHeld] = useState<Answers>();
  const slots = useMemo(() => slotsOf(homework), [homework]);
  const [turn, setTurn] = useState({ index: Math.max(0, nextOpen(marks, -1)), summoned: false });
  const question = useResult(marker.question(slots[turn.index] as Slot));
  const index = marks.findIndex(({ id }) => id === question?.id);
  const next = nextOpen(marks, index);
  const { right, answered, count } = scoreOf(marks);
  const asked = (id: string) => ({
    label: `Question ${index + 1} of ${count}`,
    given: saved.answers[id],
    onAnswer: (given: string) =>
      handle.unclaimed ? setHeld({ [id]: given }) : adopt(work, { [id]: given }),
  });
  const onward =
    next >= 0 ? (
      <button
        type="button"
        className="primary"
        onClick={() => setTurn({ index: next, summoned: true })}
      >
        Next question
      </button>
    ) : (
      <p>
        <strong>
          That is all: {right} of {count} right.
        </strong>
      </p>
    );
  return (
    <>
      <div className="exercise-bar">
        <fieldset className="exercise-list" aria-label="Questions">
          {marks.map(({ id, verdict }, at) => (
            <button
              key={id}
              type="button"
              className={verdict}
              aria-label={`Question ${at + 1}${isSettled(verdict) ? `, ${verdict}` : ''}`}
              aria-current={at === turn.index || undefined}
              onClick={() => setTurn({ index: at, summoned: false })}
            >
              {at + 1}
              {isSettled(verdict) && <Icon name={verdict === 'right' ? 'tick' : 'close'} />}
            </button>
          ))}
        </fieldset>
        <p className="exercise-score">
          <strong>
            {right} of {count} right
          </strong>
          {answered < count
            ? `, ${count - answered} to go. Your first answer counts.`
            : '. All answered.'}
        </p>
      </div>
      {question && isTask(question) && (
        <TaskSheet
          key={question.id}
          task={question}
          {...asked(question.id)}
          storageKey={`attempt.1.${homework.seed}.${work.id}.${question.id}`}
        >
          {onward}
        </TaskSheet>
      )}
      {question && !isTask(question) && (
        <Sheet
          key={question.id}
          question={question}
          {...asked(question.id)}
          summoned={turn.summoned && index === turn.index}
          draft={drafts[question.id] ?? ''}
          onDraft={(text) => setDrafts({ ...drafts, [question.id]: text })}
        >
          {onward}
          {more?.(question)}
        </Sheet>
      )}
      {held && handle.unclaimed && (
        <Ask
          choices={{
            'No: start afresh with this answer': () => adopt(blankWork(), held),
            'Yes, it is mine': () => adopt(work, held),
          }}
          onDone={() => setHeld(undefined)}
        >
          This browser holds the work of {nameOf(work)}. Is it yours?
        </Ask>
      )}
      <HandIn
        handle={handle}
        saved={saved}
        unchecked={marks.flatMap(({ id, verdict }, at) =>
          isTyped(drafts[id]) && !isSettled(verdict) ? at : [],
        )}
        onGoTo={(at) => setTurn({ index: at, summoned: true })}
      />
    </>
  );
}

export function HomeworkView(props: Props): JSX.Element | undefined {
  const handle = useHomework(props.homework, props.catalogue);
  const { standing } = handle;
  return (
    standing && (
      <>
        {(!props.personal || handle.unclaimed || handle.others.length > 0) && (
          <Whose handle={handle} />
        )}
        {!handle.lasting && (
          <p className="notice" role="alert">
            This browser's storage is blocked or full, so your answers last only until you close
            this tab. To keep them, press Download answers.
          </p>
        )}
        <Questions key={standing.id} {...props} handle={handle} standing={standing} />
      </>
    )
  );
}
