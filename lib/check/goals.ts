// Puts a challenge's goals to a run.
import { InputError } from '../text/index.ts';
import { ask, measureOf, type QueryObject, truthOf, whyFalse } from './query.ts';
import { scopesOf, type Traced } from './scopes.ts';

export interface Judgement {
  readonly met: boolean;
  /** For a goal that compares one number with another, the first. */
  readonly measure?: number | undefined;
  /** For its author. */
  readonly why?: string;
}

/** `part[2]` is the scenario's second block. */
export function scopeOfAttempt(run: Traced, starts: readonly number[]): QueryObject {
  const blocks = starts.map((line) => ({ line: line - 1 }));
  return scopesOf(blocks, { ...run, untrusted: true })[0] as QueryObject;
}

export function judgeGoal(query: string, scope: QueryObject): Judgement {
  try {
    const [met, measure] = [truthOf(ask(query, scope)), measureOf(query, scope)];
    return { met, measure, why: met ? '' : `it is false${whyFalse(query, scope)}` };
  } catch (error) {
    // It asks about a process or a frame that this attempt does not have.
    if (error instanceof InputError) return { met: false, why: error.message };
    throw error;
  }
}
