// Lessons: the file's format, and the names of the views.

export { isGoalList } from './challenge.ts';
export { cardOf, FOLDER_META, FOLDER_PATH, type LessonCard } from './folder.ts';
export {
  type Block,
  type Challenge,
  type Episode,
  episodeAt,
  episodesOf,
  type Lesson,
  looksLikeLesson,
  type Pace,
  type Part,
  type Prose,
  partsOf,
  type Question,
  VIEWS,
  type View,
} from './lesson.ts';
export { type ClaimKind, claimKindOf, everyNode, placeOf } from './markdown.ts';
export { parseLesson, type ReadLesson, readLesson } from './parse.ts';
export { type Passage, passagesOf } from './passages.ts';
