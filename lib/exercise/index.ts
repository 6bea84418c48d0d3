// Exercises: making questions from a seed, and marking answers.

export { type Flag, type HandedIn, reviewClass } from './class.ts';
export { MAX_ANSWER_LENGTH } from './forms.ts';
export {
  type Homework,
  idOf,
  MAX_COUNT,
  MAX_SEED_LENGTH,
  parseCount,
  parseHomework,
  parseKinds,
  parseRequest,
  parseSeed,
  type Request,
  type Slot,
  slotsOf,
} from './homework.ts';
export type { Block } from './kind.ts';
export { KIND_IDS, KINDS, type KindId } from './kinds.ts';
export {
  type Answers,
  isSettled,
  judge,
  type Mark,
  Marker,
  type Score,
  scoreOf,
} from './marking.ts';
export { makeQuestion, type Question, scenarioOf } from './question.ts';
export {
  formatSaved,
  MAX_NAME_LENGTH,
  MAX_SAVED_LENGTH,
  parseSaved,
  parseState,
  type Saved,
  studentKey,
  TOO_LONG,
  toSaved,
} from './saved.ts';
export { formatQuestion, plain, wrap } from './sheet.ts';
