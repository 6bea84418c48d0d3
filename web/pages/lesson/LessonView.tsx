import { type JSX, type ReactNode, useMemo } from 'react';
import type { Lesson } from '../../../lib/lesson/index.ts';
import { formatSettings, type Setup } from '../../../lib/link/index.ts';
import type { Run } from '../../engine/engine.ts';
import { Figure } from '../../figure/Figure.tsx';
import { usePlayer } from '../../figure/player/usePlayer.ts';
import { RunNotice } from '../../figure/RunNotice.tsx';
import { useExcerpt } from '../../figure/useExcerpt.ts';
import { picturesOf } from '../../figure/usePictures.ts';
import { useRun } from '../../figure/useRun.ts';
import { Guide } from './Guide.tsx';
import { planLesson } from './plan.ts';
import { useProgress, useVisit } from './useProgress.ts';

interface Props {
  readonly lesson: Lesson;
  /** Where it came from, unless it is one of ours. */
  readonly origin?: string | undefined;
  readonly setup: Setup;
  /** Told whether the reader has been to every part. */
  ending?(complete: boolean): ReactNode;
}

const ALL_AT_ONCE = "All of this part's lines have run, and the picture shows what they left.";

function RunningLesson({ lesson, origin, setup, ending, run }: Props & { run: Run }): JSX.Element {
  const plan = useMemo(() => planLesson(lesson, run.outline, setup.views), [lesson, run, setup]);
  const excerpt = useExcerpt(run.outline, plan.stops, setup);
  const chapters = plan.chapters.filter(
    ({ first, last }) => last >= (excerpt.stops[0] ?? 0) && first <= (excerpt.stops.at(-1) ?? 0),
  );
  const progress = useProgress(lesson);
  const player = usePlayer({
    ...excerpt,
    questions: chapters.filter(
      (part) => setup.guide && part.question && progress.answerTo(part) === undefined,
    ),
  });
  const chapter = chapters.findLast(({ first }) => first <= player.step);
  // An embed has no ending to earn, so it stores nothing until its reader has answered.
  const noted = setup.guide && (ending !== undefined || progress.anyAnswer);
  useVisit(lesson, noted ? chapter : undefined, player.step >= (chapter?.last ?? 0));
  const staged = chapter ?? plan.chapters[0];
  return (
    <div className={setup.guide ? 'workspace lesson' : 'workspace bare'}>
      {setup.guide && (
        <Guide
          lesson={lesson}
          origin={origin}
          chapters={chapters}
          chapter={chapter}
          player={player}
          ending={ending}
          progress={progress}
        />
      )}
      {staged && (
        <Figure
          run={run}
          player={player}
          views={staged.views}
          titles={setup.compare || formatSettings(setup.settings) ? undefined : lesson.sides}
          summary={chapter?.pace === 'part' && chapter.code.length > 2 ? ALL_AT_ONCE : undefined}
          range={[staged.first, staged.last]}
        />
      )}
    </div>
  );
}

export function LessonView(props: Props): JSX.Element {
  // They arrive while the scenario runs.
  for (const { views } of props.lesson.parts) picturesOf(props.setup.views ?? views).start();
  const handle = useRun(
    props.lesson.scenario,
    props.setup.settings,
    props.setup.compare ?? props.lesson.compare,
    props.setup.compare ? 'older' : props.lesson.left,
  );
  return (
    <>
      <RunNotice handle={handle} />
      {handle.run && <RunningLesson {...props} run={handle.run} />}
    </>
  );
}
