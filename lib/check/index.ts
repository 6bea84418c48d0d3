// Checks that what a lesson says agrees with its own run.

export { askLesson, checkLesson } from './check.ts';
export type { Known } from './links.ts';
export { traceBoth } from './run.ts';
