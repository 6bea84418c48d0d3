import { type JSX, type ReactNode, useMemo, useState } from 'react';
import type { Lesson } from '../../wasm/src/lesson/lesson.ts';
import type { Run } from '../engine/engine.ts';
import { useRun } from '../engine/useRun.ts';
import { Figure } from '../figure/Figure.tsx';
import { RunNotice } from '../figure/RunNotice.tsx';
import { usePlayer } from '../player/usePlayer.ts';
import { Guide } from './Guide.tsx';
import { planLesson } from './plan.ts';

interface Props {
  readonly lesson: Lesson;
  readonly ending?: ReactNode;
}

function RunningLesson({ lesson, ending, run }: Props & { run: Run }): JSX.Element {
  const { stops, chapters } = useMemo(() => planLesson(lesson, run.outline), [lesson, run]);
  const [step, setStep] = useState(0);
  const [answers, setAnswers] = useState<Record<number, number>>({});
  const player = usePlayer({
    outline: run.outline,
    stops,
    step,
    onStep: setStep,
    pausesAt: (at) =>
      chapters.some(({ first, question, line }) => first === at && question && !(line in answers)),
  });
  const chapter = chapters.findLast(({ first }) => first <= player.step);
  const staged = chapter ?? chapters[0];
  return (
    <div className="workspace lesson">
      <Guide
        lesson={lesson}
        chapters={chapters}
        chapter={chapter}
        player={player}
        ending={ending}
        answer={answers[chapter?.line ?? 0]}
        onAnswer={(option) => setAnswers({ ...answers, [chapter?.line ?? 0]: option })}
      />
      {staged && (
        <Figure
          run={run}
          player={player}
          views={staged.views}
          stretch={[staged.first, staged.last]}
        />
      )}
    </div>
  );
}

export function LessonView(props: Props): JSX.Element {
  const handle = useRun(props.lesson.scenario);
  return (
    <>
      <RunNotice handle={handle} />
      {handle.run && <RunningLesson {...props} run={handle.run} />}
    </>
  );
}
