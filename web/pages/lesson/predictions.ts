// Where a reader's predictions are stored, and under which names.
import { toString as textOf } from 'mdast-util-to-string';
import type { Lesson, Part } from '../../../lib/lesson/index.ts';
import { fieldsIn, keysFrom, recall, remember } from '../../ui/storage.ts';

export interface Kept {
  readonly answer?: string | undefined;
  /** The verdict has been shown, so the answer can no longer change. */
  readonly judged?: boolean | undefined;
}

export interface Names {
  readonly key: string;
  ofPart(part: Part): string;
  ofOption(part: Part, option: number): string;
}

/** A later format takes a key of its own, so that no release overwrites what it cannot read. */
export const [BY_WORDS, BY_NUMBER] = ['lesson.1.', 'predictions.2.'];
const MIGRATED = 'migrated';

/** Our own parts and answers keep their order, but may be reworded. An instructor's may move. */
export function namesIn({ id, title, parts }: Lesson): Names {
  if (id) {
    return {
      key: BY_NUMBER + id,
      ofPart: (part) => String(parts.findIndex(({ line }) => line === part.line)),
      ofOption: (_, option) => String(option),
    };
  }
  return {
    key: BY_WORDS + title,
    ofPart: (part) => `${part.title}\n${textOf(part.question?.prompt)}`,
    ofOption: (part, option) => textOf(part.question?.options[option]?.text),
  };
}

export const keptIn = (text: string | undefined): Map<string, Kept | undefined> =>
  new Map(Object.entries(fieldsIn(text) as Record<string, Kept>));

export function change(key: string, edit: (kept: Map<string, Kept | undefined>) => void): void {
  const kept = keptIn(recall(key));
  edit(kept);
  remember(key, JSON.stringify(Object.fromEntries(kept)));
}

/** Format 1 stored our lessons' predictions by their words too. */
export async function migrate(id: string): Promise<void> {
  if (keysFrom(BY_WORDS).length === 0 || keptIn(recall(BY_NUMBER + id)).has(MIGRATED)) return;
  const words: Record<string, { title: string; parts: string[][] } | undefined> = (
    await import('./format-1-words.json')
  ).default;
  const old = keptIn(recall(BY_WORDS + words[id]?.title));
  change(BY_NUMBER + id, (kept) => {
    for (const [part, [name = '', ...options]] of (words[id]?.parts ?? []).entries()) {
      const was = old.get(name);
      if (!was || kept.get(String(part))?.answer !== undefined) continue;
      const option = options.indexOf(was.answer ?? '');
      kept.set(String(part), {
        judged: was.judged,
        answer: option < 0 ? undefined : String(option),
      });
    }
    kept.set(MIGRATED, {});
  });
}
