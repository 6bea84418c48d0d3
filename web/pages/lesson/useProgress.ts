// A reader's predictions in one lesson, and the parts that they have been to.
import { toString as textOf } from 'mdast-util-to-string';
import { useEffect, useMemo } from 'react';
import type { Lesson, Part } from '../../../lib/lesson/index.ts';
import { parseStored, recall, remember, useStored } from '../../ui/storage.ts';

/** By their words and not their places, so that they outlive an edit of the lesson. */
interface Kept {
  readonly answer?: string;
  /** The verdict has been shown, so the answer can no longer change. */
  readonly judged?: boolean;
}

export interface Progress {
  answerTo(part: Part): number | undefined;
  isJudged(part: Part): boolean;
  /** The parts that the reader has never been in. */
  readonly skipped: readonly Part[];
  readonly anyAnswer: boolean;
  answer(part: Part, option: number): void;
  clear(): void;
}

/** A later format takes a key of its own, so that no release overwrites what it cannot read. */
const keyOf = ({ title }: Lesson): string => `lesson.1.${title}`;
const nameOf = ({ title, question }: Part): string => `${title}\n${textOf(question?.prompt)}`;

function partsIn(text: string | undefined): Map<string, Kept | undefined> {
  const stored = parseStored(text);
  return new Map(Object.entries(typeof stored === 'object' && stored ? stored : {}));
}

function change(key: string, part: Part, kept: Kept): void {
  const parts = partsIn(recall(key));
  parts.set(nameOf(part), { ...parts.get(nameOf(part)), ...kept });
  remember(key, JSON.stringify(Object.fromEntries(parts)));
}

export function useProgress(lesson: Lesson): Progress {
  const key = keyOf(lesson);
  const text = useStored(key);
  return useMemo(() => {
    const parts = partsIn(text);
    function answerTo(part: Part): number | undefined {
      const { answer } = parts.get(nameOf(part)) ?? {};
      const option = part.question?.options.findIndex((it) => textOf(it.text) === answer) ?? -1;
      return option < 0 ? undefined : option;
    }
    return {
      answerTo,
      isJudged: (part) => answerTo(part) !== undefined && parts.get(nameOf(part))?.judged === true,
      skipped: lesson.parts.filter((part) => !parts.has(nameOf(part))),
      anyAnswer: lesson.parts.some((part) => answerTo(part) !== undefined),
      answer: (part, option) =>
        change(key, part, { answer: textOf(part.question?.options[option]?.text), judged: false }),
      clear: () => void remember(key, '{}'),
    };
  }, [lesson, key, text]);
}

/** Notes that the reader is in this part, and whether they have come to its verdict. */
export function useVisit(lesson: Lesson, part: Part | undefined, finished: boolean): void {
  useEffect(() => {
    if (part) change(keyOf(lesson), part, finished ? { judged: true } : {});
  }, [lesson, part, finished]);
}
