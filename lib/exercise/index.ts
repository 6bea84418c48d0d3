// Exercises: making questions from a seed, and marking answers.

export {
  Catalogue,
  type FindLesson,
  isTask,
  readSources,
  type Sources,
  spellSources,
} from './catalogue.ts';
export { type Form, type Grid, MAX_ANSWER_LENGTH, partsOf, type Rule } from './forms.ts';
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
export { type BuiltInId, isBuiltIn, isChallenge, KIND_IDS, KINDS, type KindId } from './kinds.ts';
export {
  type Answers,
  isSettled,
  judge,
  type Mark,
  Marker,
  type Score,
  scoreOf,
  type Verdict,
} from './marking.ts';
export { looksLikeQuestion } from './own/file.ts';
export { idIn, idKey, isPersonal, isSeedOf, seedFor } from './personal.ts';
export { type Question, scenarioOf, stepsOf } from './question.ts';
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
export { formatAnswer, formatQuestion, plain, wrap } from './sheet.ts';
export { MAX_ATTEMPT_LENGTH, readAttempt, spellAttempt, type Task } from './task.ts';
