// Finds what an element is to show: a lesson or a benchmark of ours, a file, or its own text.
import { type Benchmark, looksLikeBenchmark } from '../../lib/benchmark/index.ts';
import { findBenchmark, findLesson } from '../../lib/course/index.ts';
import { type Episode, type Lesson, looksLikeLesson, parseLesson } from '../../lib/lesson/index.ts';
import type { Attributes } from '../../lib/link/index.ts';
import { fail } from '../../lib/text/index.ts';
import { parseOwn } from '../pages/lab/own.ts';
import { fetchSource, type Source } from '../pages/open/source.ts';

export type Content =
  | { readonly lesson: Lesson; readonly alone?: Episode | undefined; readonly origin?: string }
  | { readonly benchmark: Benchmark; readonly query: string; readonly file?: Source }
  | { readonly scenario: string };

export async function loadContent(
  { lesson, benchmark = '', src, scenario }: Attributes,
  signal: AbortSignal,
): Promise<Content> {
  if (lesson && src) fail(undefined, 'give this figure a lesson or a src, not both');
  const [, id = '', query = ''] = /^([^?]*)(.*)$/s.exec(benchmark.trim()) ?? [];
  if (id && (lesson || src))
    fail(undefined, `give this figure a benchmark or a ${lesson ? 'lesson' : 'src'}, not both`);
  if (id) return { benchmark: findBenchmark(id), query };
  if (lesson) {
    const found = findLesson(lesson.trim());
    // A file's own id gives all of its run, so that every position in it can be reached.
    return { lesson: found, alone: found.sequels.find(({ id }) => id === lesson.trim()) };
  }
  const { text, origin } = src
    ? await fetchSource(src, signal)
    : { text: scenario, origin: 'this page or its link' };
  if (!text?.trim()) {
    fail(
      undefined,
      src
        ? `${src} is empty`
        : 'this figure has no lesson, no src and no scenario; if a link gave it, that may be cut off',
    );
  }
  // Inside HTML it may be indented as a whole.
  const flush = text.replace(new RegExp(`^${/^[ \t]*(?=\S)/m.exec(text)?.[0] ?? ''}`, 'gm'), '');
  if (looksLikeBenchmark(flush))
    return { benchmark: parseOwn(flush), query, file: { text: flush, origin } };
  return looksLikeLesson(text) ? { lesson: parseLesson(text), origin } : { scenario: text };
}
