// Finds what an element is to show: a lesson of ours, a file, or its own text.
import { findLesson } from '../../lib/course/index.ts';
import { type Episode, type Lesson, looksLikeLesson, parseLesson } from '../../lib/lesson/index.ts';
import type { Attributes } from '../../lib/link/index.ts';
import { fail } from '../../lib/text/index.ts';
import { fetchText } from '../pages/open/source.ts';

export type Content =
  | { readonly lesson: Lesson; readonly alone?: Episode | undefined; readonly origin?: string }
  | { readonly scenario: string };

export async function loadContent(
  { lesson, src, scenario }: Attributes,
  signal: AbortSignal,
): Promise<Content> {
  if (lesson && src) fail(undefined, 'give this figure a lesson or a src, not both');
  if (lesson) {
    const found = findLesson(lesson.trim());
    // A file's own id gives all of its run, so that every position in it can be reached.
    return { lesson: found, alone: found.sequels.find(({ id }) => id === lesson.trim()) };
  }
  const { text, origin } = src
    ? await fetchText(src, signal)
    : { text: scenario, origin: 'this page or its link' };
  if (!text?.trim()) {
    fail(
      undefined,
      src
        ? `${src} is empty`
        : 'this figure has no lesson, no src and no scenario; if a link gave it, that may be cut off',
    );
  }
  return looksLikeLesson(text) ? { lesson: parseLesson(text), origin } : { scenario: text };
}
