// #/exercises: practice, or the homework that the address sets.
import { type JSX, useMemo, useState } from 'react';
import { lessonTitle } from '../../../lib/course/index.ts';
import { KINDS, type KindId, parseKinds, type Request } from '../../../lib/exercise/index.ts';
import { Exercises } from './Exercises.tsx';
import { KindChoice } from './KindChoice.tsx';
import { SetHomework } from './SetHomework.tsx';
import '../../styles/exercise.css';

function LessonLink({ kind }: { kind: KindId }): JSX.Element {
  const { lesson } = KINDS[kind];
  return <a href={`#/lessons/${lesson}`}>Lesson: {lessonTitle(lesson)}</a>;
}

function PracticePage(request: Request): JSX.Element {
  const [kinds, setKinds] = useState(() => parseKinds(request.kinds));
  const [setting, setSetting] = useState(false);
  function choose(chosen: KindId[]): void {
    setKinds(chosen);
    history.replaceState(history.state, '', `#/exercises?kinds=${chosen.join()}`);
  }
  return (
    <>
      <Exercises {...request} kinds={kinds.join()} more={(kind) => <LessonLink kind={kind} />}>
        <div className="exercise-bar">
          <h1>Exercises</h1>
          <button type="button" onClick={() => setSetting(true)}>
            Set homework
          </button>
          <KindChoice kinds={kinds} onChange={choose} />
        </div>
      </Exercises>
      {setting && <SetHomework kinds={kinds} onClose={() => setSetting(false)} />}
    </>
  );
}

export default function ExercisePage({ query }: { query: string }): JSX.Element {
  const { seed, kinds, count } = useMemo(
    () => Object.fromEntries(new URLSearchParams(query)),
    [query],
  );
  if (!seed?.trim()) return <PracticePage kinds={kinds} count={count} />;
  return (
    <Exercises
      seed={seed}
      kinds={kinds}
      count={count}
      more={(kind) => (
        <>
          <a href={`#/exercises?kinds=${kind}`}>Practise this kind</a>
          <LessonLink kind={kind} />
        </>
      )}
    >
      <h1>
        Homework <code>{seed}</code>
      </h1>
    </Exercises>
  );
}
