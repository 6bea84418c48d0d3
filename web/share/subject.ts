// What is being shared: one of our lessons, the reader's own, or a scenario.
import { lessonTitle } from '../../wasm/src/lesson/cards.ts';
import { type Lesson, looksLikeLesson } from '../../wasm/src/lesson/lesson.ts';
import { parseLesson } from '../../wasm/src/lesson/parse.ts';
import { InputError, type Problem } from '../../wasm/src/problem.ts';
import type { Attributes } from '../../wasm/src/share/setup.ts';
import { fileStem } from '../ui/download.ts';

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
