// Where a challenge's lines are stored, with whether it was ever solved.
import { fieldsIn, recall, remember } from '../../ui/storage.ts';

interface Named {
  readonly id?: string | undefined;
  readonly title: string;
}

export const CHALLENGES = 'challenge.1.';

export const challengeKey = ({ id, title }: Named): string => CHALLENGES + (id ?? `title.${title}`);

export const isSolved = (lesson: Named): boolean =>
  fieldsIn(recall(challengeKey(lesson))).solved === true;

/** A challenge that is set as homework keeps each student's lines apart, and shows no solution. */
export interface Assignment {
  readonly key: string;
  onSolved(edits: readonly string[]): void;
}

export function store(key: string, news: object): void {
  remember(key, JSON.stringify({ ...fieldsIn(recall(key)), ...news }));
}
