// Checks that what a lesson says agrees with its own run, and judges attempts at its challenge.

export { type Attempt, attemptOf, solutionOf, startOf } from './attempt.ts';
export { askLesson, checkLesson } from './check.ts';
export { type Judgement, judgeGoal, scopeOfAttempt } from './goals.ts';
export type { Known } from './links.ts';
export { ask, type Scalar, scalarOf } from './query.ts';
export { endsInDeadlock, movesIn, scheduleLine, turnsIn } from './races.ts';
export { traceBoth, traceWithin } from './run.ts';
export { scopesOf } from './scopes.ts';
export { meetsGoals } from './verdict.ts';
