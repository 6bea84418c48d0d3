// Marks answers. A score is always worked out afresh, and is never stored.

import { Catalogue, isTask } from './catalogue.ts';
import { type Homework, idOf, type Slot, slotsOf } from './homework.ts';
import type { Question } from './question.ts';
import { judgeAttempt, type Task } from './task.ts';

/** What a student typed, by question id. */
export type Answers = Readonly<Record<string, string>>;
export type Verdict = 'right' | 'wrong' | 'unreadable' | 'unanswered';

export interface Mark {
  readonly id: string;
  readonly given: string | null;
  readonly verdict: Verdict;
}

export interface Score {
  /** From 0 to 1, over all the questions, answered or not. */
  readonly score: number;
  readonly right: number;
  readonly answered: number;
  readonly count: number;
}

export function judge({ form, answer }: Question, given: string): Verdict {
  const read = form.read(given);
  if (read === undefined) return /[^\s;]/.test(given) ? 'unreadable' : 'unanswered';
  return read === answer ? 'right' : 'wrong';
}

export const isSettled = (verdict: Verdict | undefined): boolean =>
  verdict === 'right' || verdict === 'wrong';

export function scoreOf(marks: readonly Mark[]): Score {
  const right = marks.filter(({ verdict }) => verdict === 'right').length;
  const answered = marks.filter(({ verdict }) => isSettled(verdict)).length;
  return { score: right / marks.length, right, answered, count: marks.length };
}

/** The questions of one seed, each made only once. */
export class Marker {
  readonly seed: string;
  readonly #questions = new Map<string, Promise<Question | Task>>();
  readonly #catalogue: Catalogue;
  /** Running an attempt takes a while, and a class hands in many that are the same. */
  readonly #attempts = new Map<string, Promise<Verdict>>();

  constructor(seed: string, catalogue = new Catalogue()) {
    this.seed = seed;
    this.#catalogue = catalogue;
  }

  question(slot: Slot): Promise<Question | Task> {
    const question = this.#questions.get(idOf(slot)) ?? this.#catalogue.make(this.seed, slot);
    this.#questions.set(idOf(slot), question);
    return question;
  }

  async #judge(slot: Slot, given: string): Promise<Verdict> {
    const question = await this.question(slot);
    if (!isTask(question)) return judge(question, given);
    const key = `${question.id} ${given}`;
    const verdict = this.#attempts.get(key) ?? judgeAttempt(question, given);
    this.#attempts.set(key, verdict);
    return verdict;
  }

  async mark(homework: Homework, answers: Answers): Promise<Mark[]> {
    const marks: Mark[] = [];
    for (const slot of slotsOf(homework)) {
      const id = idOf(slot);
      const given = answers[id] ?? null;
      const verdict = given === null ? 'unanswered' : await this.#judge(slot, given);
      marks.push({ id, given, verdict });
    }
    return marks;
  }
}
