// Checks that what a lesson says agrees with its own run, and judges attempts at its challenge.

export { type Attempt, attemptOf, solutionOf, startOf } from './attempt.ts';
export { askLesson, checkLesson } from './check.ts';
export { type Judgement, judgeGoal, scopeOfAttempt } from './goals.ts';
export type { Known } from './links.ts';
export { endsInDeadlock, movesIn, scheduleLine, turnsIn } from './races.ts';
export { traceBoth } from './run.ts';
