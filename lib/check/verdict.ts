// Whether a student's lines solve a challenge, judged afresh from the lines alone.
import type { Challenge } from '../lesson/index.ts';
import { InputError } from '../text/index.ts';
import { attemptOf } from './attempt.ts';
import { judgeGoal, scopeOfAttempt } from './goals.ts';
import { endsInDeadlock, movesIn, scheduleLine } from './races.ts';
import { traceWithin } from './run.ts';

const MAX_OPERATIONS = 2_000_000;

export async function meetsGoals(challenge: Challenge, edits: readonly string[]): Promise<boolean> {
  const { safeguard, goals } = challenge;
  // Of a race's line, only the moves are the student's.
  const own = safeguard ? edits.map((line) => scheduleLine(movesIn(line))) : edits;
  const { scenario, starts, refusals } = attemptOf(challenge, own);
  if (refusals.length > 0) return false;
  try {
    const run = await traceWithin(
      MAX_OPERATIONS,
      scenario,
      safeguard ? { [safeguard]: 'off' } : {},
    );
    if (run.outline.mistake && !(safeguard && endsInDeadlock(run.outline))) return false;
    const scope = scopeOfAttempt(run, starts);
    return goals.every(({ query }) => judgeGoal(query, scope).met);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
