// #/exercises: practice, or the homework that the address sets.
import { type JSX, useMemo, useState } from 'react';
import { lessonTitle } from '../../../lib/course/index.ts';
import { isBuiltIn, type KindId, parseKinds, type Question } from '../../../lib/exercise/index.ts';
import { onDemand } from '../../ui/onDemand.tsx';
import { Exercises } from './Exercises.tsx';
import { KindChoice } from './KindChoice.tsx';
import { type Linked, linkedIn } from './links.ts';
import '../../styles/exercise.css';

const SetHomework = onDemand(() => import('./SetHomework.tsx'));

function LessonLink({ question: { lesson } }: { question: Question }): JSX.Element | undefined {
  const title = lessonTitle(lesson);
  return title ? <a href={`#/lessons/${lesson}`}>Lesson: {title}</a> : undefined;
}

function PracticePage(request: Linked): JSX.Element {
  const [kinds, setKinds] = useState(() => parseKinds(request.kinds));
  const [setting, setSetting] = useState(false);
  function choose(chosen: KindId[]): void {
    if (chosen.length === 0) return;
    setKinds(chosen);
    const own = /[?&](s=[^&]*)/.exec(location.hash)?.[1];
    history.replaceState(
      history.state,
      '',
      `#/exercises?kinds=${chosen.join()}${own ? `&${own}` : ''}`,
    );
  }
  return (
    <>
      <Exercises {...request} kinds={kinds.join()} more={(it) => <LessonLink question={it} />}>
        <div className="exercise-bar">
          <h1>Exercises</h1>
          <div className="row">
            <a href="#/marks">Mark homework</a>
            <button type="button" onClick={() => setSetting(true)}>
              Set homework
            </button>
          </div>
          <KindChoice kinds={kinds} onChange={choose} />
        </div>
      </Exercises>
      {setting && <SetHomework kinds={kinds.filter(isBuiltIn)} onClose={() => setSetting(false)} />}
    </>
  );
}

export default function ExercisePage({ query }: { query: string }): JSX.Element {
  const request = useMemo(() => linkedIn(query), [query]);
  if (!request.seed?.trim()) return <PracticePage {...request} />;
  return (
    <Exercises
      {...request}
      more={(question) => (
        <>
          {isBuiltIn(question.kind) && (
            <a href={`#/exercises?kinds=${question.kind}`}>Practise this kind</a>
          )}
          <LessonLink question={question} />
        </>
      )}
    >
      <h1>
        Homework <code>{request.seed.replace(/(?<=.)\W*\{id\}/, '')}</code>
      </h1>
    </Exercises>
  );
}
