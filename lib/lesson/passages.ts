// A lesson's words as plain text, for a search.
import { toString as textOf } from 'mdast-util-to-string';
import { episodesOf, type Lesson, type Prose, partsOf } from './lesson.ts';

export interface Passage {
  readonly lesson: string | undefined;
  /** From 1; or 0 for the introduction. */
  readonly part: number;
  readonly title: string;
  readonly text: string;
}

const plain = (prose: Prose): string =>
  prose
    .map((it) => textOf(it))
    .join(' ')
    .replace(/\s+/g, ' ');

/** The answers to predictions are left out, since a result would give them away. */
export function passagesOf(lesson: Lesson): Passage[] {
  return episodesOf(lesson).flatMap((episode) => {
    const { id, title, question = '', summary, introduction, afterwords } = episode;
    const around = plain([...introduction, ...afterwords.flatMap(({ prose }) => prose)]);
    return [
      { lesson: id, part: 0, title, text: `${question} ${summary} ${around}` },
      ...partsOf(lesson, episode).map((it, at) => ({
        lesson: id,
        part: at + 1,
        title: it.title,
        text: plain([...it.prose, ...(it.recap ?? [])]),
      })),
    ];
  });
}
