// A lesson's challenge, set as homework. Its answer is the student's lines, which are run again to mark it.
import * as v from 'valibot';
import { meetsGoals, solutionOf, startOf } from '../check/index.ts';
import { type Challenge, type Episode, episodesOf, type Lesson } from '../lesson/index.ts';
import { splitLines } from '../text/index.ts';
import type { Slot } from './homework.ts';

export const MAX_ATTEMPT_LENGTH = 4000;

export interface Task extends Slot {
  readonly id: string;
  readonly title: string;
  readonly episode: Episode;
  readonly challenge: Challenge;
  /** One attempt that solves it. */
  readonly answer: string;
}

export const spellAttempt = (edits: readonly string[]): string => JSON.stringify(edits);

/** A text for each block that can be edited. */
export function readAttempt(challenge: Challenge, given: string): string[] | undefined {
  const edits = v.pipe(
    v.string(),
    v.parseJson(),
    v.array(v.string()),
    v.length(startOf(challenge).length),
  );
  const result = v.safeParse(edits, given);
  return result.success ? result.output : undefined;
}

export const taskOf = (episode: Episode, challenge: Challenge): Omit<Task, keyof Slot | 'id'> => ({
  ...{ episode, challenge },
  title: `Challenge: ${episode.title}`,
  answer: spellAttempt(solutionOf(challenge)),
});

export async function judgeAttempt(
  { challenge }: Task,
  given: string,
): Promise<'right' | 'wrong' | 'unreadable'> {
  const edits = readAttempt(challenge, given);
  if (!edits) return 'unreadable';
  return (await meetsGoals(challenge, edits)) ? 'right' : 'wrong';
}

/** A lesson's file as students may have it: with each solution and its explanation blanked out. */
export function withoutSolutions(text: string, lesson: Lesson): string {
  const lines = splitLines(text);
  for (const { challenge } of episodesOf(lesson)) {
    if (!challenge) continue;
    let last = 0;
    for (const { line, text: own, edit } of challenge.blocks) {
      const length = splitLines(edit?.solution ?? '').length;
      if (edit) lines.fill('', edit.solutionLine - 1, edit.solutionLine - 1 + length);
      if (edit && challenge.safeguard) lines[edit.solutionLine - 1] = 'parallel schedule';
      last = Math.max(last, line + splitLines(own).length, edit ? edit.solutionLine + length : 0);
    }
    const goals = Math.max(...challenge.goals.map(({ line }) => line));
    for (let at = Math.max(last, goals); at < challenge.end - 1; at++)
      if (!/^\s*>/.test(lines[at] ?? '')) lines[at] = '';
  }
  return lines.join('\n');
}
