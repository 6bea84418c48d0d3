// One of our own lessons, as a page of the app.
import { type JSX, use, useEffect, useMemo, useState } from 'react';
import { COURSE } from '../../../lib/course/index.ts';
import { type Episode, episodesOf } from '../../../lib/lesson/index.ts';
import { positionOf, type Setup } from '../../../lib/link/index.ts';
import { type Host, HostContext } from '../../figure/host.ts';
import { placeOf } from '../../figure/player/usePlayer.ts';
import { LessonView } from '../lesson/LessonView.tsx';
import { Ending } from './Ending.tsx';
import { notePlace } from './progress.ts';
import { useLesson } from './useLesson.ts';

export function CourseLesson({ id, setup }: { id: string; setup: Setup }): JSX.Element | undefined {
  const lesson = useLesson(id);
  /** A link from before a lesson was split may lead into its sequel. */
  const [shown, setShown] = useState<Episode>();
  const outer = use(HostContext);
  const host = useMemo<Host>(
    () => ({
      ...outer,
      onChange(player, sentence) {
        outer.onChange(player, sentence);
        notePlace(shown?.id ?? id, `at=${positionOf(player.outline, placeOf(player))}`);
      },
      onChallenge(player) {
        outer.onChallenge?.(player);
        notePlace(shown?.id ?? id, 'goto=challenge');
      },
    }),
    [outer, shown, id],
  );
  useEffect(() => {
    if (shown) document.title = `${shown.title} · mmscope`;
  }, [shown]);
  return (
    lesson && (
      <HostContext value={host}>
        <LessonView
          lesson={lesson}
          alone={episodesOf(lesson).find((it) => it.id === id)}
          setup={setup}
          onEpisode={setShown}
          ending={(episode, complete) => (
            <Ending id={episode.id ?? id} complete={complete} cards={COURSE} ours />
          )}
        />
      </HostContext>
    )
  );
}
