// What is being shared: one of our lessons, the reader's own, or a scenario.
import { lessonTitle } from '../../../lib/course/index.ts';
import { type Lesson, looksLikeLesson, parseLesson } from '../../../lib/lesson/index.ts';
import type { Attributes } from '../../../lib/link/index.ts';
import { InputError, type Problem } from '../../../lib/text/index.ts';
import { fileStem } from '../../ui/download.ts';

export interface Subject extends Partial<Pick<Lesson, 'scenario' | 'compare'>> {
  readonly title: string;
  readonly stem: string;
  /** Why it cannot be read as a lesson, if it is meant to be one. */
  readonly problems?: readonly Problem[];
}

export function subjectOf({ lesson, scenario }: Attributes): Subject {
  const plain = { title: lessonTitle(lesson) ?? 'An mmscope scenario', stem: lesson ?? 'scenario' };
  if (scenario === undefined || !looksLikeLesson(scenario)) return { ...plain, scenario };
  try {
    const own = parseLesson(scenario);
    return { ...own, stem: fileStem(own.title) || 'lesson' };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...plain, problems: error.problems };
  }
}
