// Whose work the page shows, and the way for someone else to start.
import { type JSX, type Ref, useState } from 'react';
import { MAX_NAME_LENGTH, studentKey } from '../../../lib/exercise/index.ts';
import { count } from '../../../lib/text/index.ts';
import { Ask } from '../../ui/Ask.tsx';
import type { HomeworkHandle } from './useHomework.ts';
import { blankWork, hasAnswers, isBlank, isSameStudent, type Work } from './works.ts';

export const nameOf = ({ name }: { name: string }): string =>
  name.trim() || 'a student with no name';

const summaryOf = (work: Work): string =>
  `${work.name.trim() || 'No name'}: ${count(Object.keys(work.answers).length, 'answer')}`;

export function Whose({ handle }: { handle: HomeworkHandle }): JSX.Element | null {
  const { work, others, unclaimed, adopt } = handle;
  if (isBlank(work) && others.length === 0) return null;
  return (
    <div className={unclaimed ? 'exercise-bar whose notice' : 'exercise-bar whose'}>
      <p>
        {isBlank(work) ? (
          'This is a fresh start.'
        ) : (
          <>
            This is the work of <strong>{nameOf(work)}</strong>.
          </>
        )}
        {unclaimed && ' It was found in this browser, and counts only if you say that it is yours.'}
      </p>
      {unclaimed && (
        <button type="button" className="primary" onClick={() => adopt(work)}>
          It is mine
        </button>
      )}
      {!isBlank(work) && (
        <button type="button" onClick={() => adopt(blankWork())}>
          Start afresh as another student
        </button>
      )}
      {others.length > 0 && (
        <select
          aria-label="Other work in this browser"
          value=""
          onChange={({ target }) => adopt(others.find(({ id }) => id === target.value) ?? work)}
        >
          <option value="" disabled>
            Go back to other work…
          </option>
          {others.map((other) => (
            <option key={other.id} value={other.id}>
              {summaryOf(other)}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

interface Props {
  readonly handle: HomeworkHandle;
  readonly ref: Ref<HTMLInputElement>;
  /** A name that would go on someone else's answers, until the reader has said what it means. */
  readonly proposed: string | undefined;
  onPropose(name: string | undefined): void;
}

export function NameField({ handle, ref, proposed, onPropose }: Props): JSX.Element {
  const { work, others, unclaimed, adopt } = handle;
  /** As the field was entered, so that a first name is not guarded against its own next letter. */
  const [guarded, setGuarded] = useState(true);
  const [asking, setAsking] = useState(false);
  const isSigned = unclaimed || (work.name.trim() !== '' && hasAnswers(work));
  const startAs = (name: string): void =>
    adopt(others.find((it) => isSameStudent(it, { name })) ?? { ...blankWork(), name });

  function finish(): void {
    if (proposed === undefined) {
      if (!hasAnswers(work) && others.some((it) => isSameStudent(it, work))) {
        adopt({ ...work, name: '' });
        startAs(work.name);
      }
    } else if (studentKey(proposed) !== '' && !isSameStudent(work, { name: proposed })) {
      setAsking(true);
    } else {
      if (proposed.trim()) adopt({ ...work, name: proposed });
      onPropose(undefined);
    }
  }

  return (
    <>
      <label>
        Your name{' '}
        <input
          ref={ref}
          type="text"
          autoComplete="name"
          maxLength={MAX_NAME_LENGTH}
          value={proposed ?? work.name}
          onFocus={() => setGuarded(isSigned)}
          onChange={({ target: { value } }) =>
            guarded && isSigned ? onPropose(value) : adopt({ ...work, name: value })
          }
          onBlur={finish}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault(); // or it would also press the question's first button
            finish();
          }}
        />
      </label>
      {asking && proposed !== undefined && (
        <Ask
          choices={{
            [`Start afresh as ${proposed.trim()}`]: () => startAs(proposed),
            'They are mine: correct the name': () => adopt({ ...work, name: proposed }),
            Cancel: undefined,
          }}
          onDone={() => {
            setAsking(false);
            onPropose(undefined);
          }}
        >
          These are the answers of {nameOf(work)}. Are you another student?
        </Ask>
      )}
    </>
  );
}
