// One of our own lessons, as a page of the app.
import { type JSX, useEffect, useState } from 'react';
import { COURSE } from '../../../lib/course/index.ts';
import { type Episode, episodesOf } from '../../../lib/lesson/index.ts';
import type { Setup } from '../../../lib/link/index.ts';
import { LessonView } from '../lesson/LessonView.tsx';
import { Ending, prefetchEnding } from './Ending.tsx';
import { NotingPlace } from './NotingPlace.tsx';
import { useLesson } from './useLesson.ts';

export function CourseLesson({ id, setup }: { id: string; setup: Setup }): JSX.Element | undefined {
  const lesson = useLesson(id);
  /** A link from before a lesson was split may lead into its sequel. */
  const [shown, setShown] = useState<Episode>();
  useEffect(() => {
    if (shown) document.title = `${shown.title} · mmscope`;
  }, [shown]);
  return (
    lesson && (
      <NotingPlace id={shown?.id ?? id}>
        <LessonView
          lesson={lesson}
          alone={episodesOf(lesson).find((it) => it.id === id)}
          setup={setup}
          onEpisode={setShown}
          onUnderWay={prefetchEnding}
          ending={(episode, complete) => (
            <Ending id={episode.id ?? id} complete={complete} cards={COURSE} ours />
          )}
        />
      </NotingPlace>
    )
  );
}
