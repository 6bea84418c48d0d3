// What follows a lesson's last step.
import { type JSX, useEffect } from 'react';
import type { Lesson, LessonCard } from '../../../lib/lesson/index.ts';
import { formatSettings, packLink } from '../../../lib/link/index.ts';
import { onDemand } from '../../ui/onDemand.tsx';
import { visibleScenario } from '../lesson/plan.ts';
import { lessonHref } from './Path.tsx';
import { noteFinished } from './progress.ts';

const PractiseLink = onDemand(() => import('../exercises/PractiseLink.tsx'));

interface Props {
  readonly lesson: Lesson;
  /** The path that it lies on, and its id there. A lesson that was dropped or fetched has none. */
  readonly cards: readonly LessonCard[];
  readonly id: string;
  /** The reader has been to every part. */
  readonly complete: boolean;
}

export function Ending({ lesson, cards, id, complete }: Props): JSX.Element {
  useEffect(() => {
    if (id && complete) noteFinished(id);
  }, [id, complete]);
  const next = cards[cards.findIndex((it) => it.id === id) + 1];
  const playground = packLink({
    scenario: visibleScenario(lesson),
    compare: formatSettings(lesson.compare ?? {}),
    views: lesson.parts.at(-1)?.views.join(' '),
    at: '1',
  });
  return (
    <nav className="ending" aria-label="What next">
      {next && (
        <a className="button primary" href={lessonHref(next.id)}>
          Next lesson: {next.title}
        </a>
      )}
      <PractiseLink lesson={id} />
      <a className="button" href={`#/playground?${playground}`}>
        Change this in the playground
      </a>
    </nav>
  );
}
