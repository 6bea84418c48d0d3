// What a challenge needs of the query language, fetched when the first one is tried.
export { judgeGoal, scopeOfAttempt } from '../../lib/check/index.ts';
