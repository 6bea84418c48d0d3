// A reader's predictions in one lesson, and the parts that they have been to.
import { useEffect, useMemo, useState } from 'react';
import type { Lesson, Part } from '../../../lib/lesson/index.ts';
import { useStored } from '../../ui/storage.ts';
import { change, type Kept, keptIn, migrate, namesIn } from './predictions.ts';

export interface Progress {
  answerTo(part: Part): number | undefined;
  isJudged(part: Part): boolean;
  /** It has a question that is neither answered nor skipped. */
  isOpen(part: Part): boolean;
  hasVisited(part: Part): boolean;
  hasSeenEnd(part: Part): boolean;
  answer(part: Part, option: number): void;
  skip(parts: readonly Part[]): void;
  clear(parts: readonly Part[]): void;
}

function note(lesson: Lesson, part: Part, news: Kept): void {
  const { key, ofPart } = namesIn(lesson);
  change(key, (kept) => kept.set(ofPart(part), { ...kept.get(ofPart(part)), ...news }));
}

export function useProgress(lesson: Lesson): Progress {
  const text = useStored(namesIn(lesson).key);
  const [skipped, setSkipped] = useState<readonly number[]>([]);
  useEffect(() => {
    // If its table cannot be fetched, the old answers stay where they are until the next visit.
    if (lesson.id) migrate(lesson.id).catch(() => {});
  }, [lesson]);
  return useMemo(() => {
    const { key, ofPart, ofOption } = namesIn(lesson);
    const kept = keptIn(text);
    const judged = (part: Part): boolean => kept.get(ofPart(part))?.judged === true;
    function answerTo(part: Part): number | undefined {
      const { answer } = kept.get(ofPart(part)) ?? {};
      const option =
        part.question?.options.findIndex((_, at) => ofOption(part, at) === answer) ?? -1;
      return option < 0 ? undefined : option;
    }
    return {
      answerTo,
      isJudged: (part) => answerTo(part) !== undefined && judged(part),
      isOpen: (part) =>
        part.question !== undefined &&
        answerTo(part) === undefined &&
        !judged(part) &&
        !skipped.includes(part.line),
      hasSeenEnd: judged,
      hasVisited: (part) => kept.has(ofPart(part)),
      answer: (part, option) =>
        note(lesson, part, { answer: ofOption(part, option), judged: false }),
      skip: (parts) => setSkipped([...skipped, ...parts.map(({ line }) => line)]),
      clear(parts) {
        setSkipped([]);
        change(key, (all) => {
          for (const part of parts) all.delete(ofPart(part));
        });
      },
    };
  }, [lesson, text, skipped]);
}

/** Notes that the reader is in this part, and whether they have come to its verdict. */
export function useVisit(lesson: Lesson, part: Part | undefined, finished: boolean): void {
  useEffect(() => {
    if (part) note(lesson, part, finished ? { judged: true } : {});
  }, [lesson, part, finished]);
}
