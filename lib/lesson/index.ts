// Lessons: the file's format, and the names of the views.

export { FOLDER_META, FOLDER_PATH, type LessonCard } from './folder.ts';
export {
  type Lesson,
  looksLikeLesson,
  type Pace,
  type Part,
  type Prose,
  type Question,
  VIEWS,
  type View,
} from './lesson.ts';
export { type ClaimKind, claimKindOf, everyNode, placeOf } from './markdown.ts';
export { parseLesson, type ReadLesson, readLesson } from './parse.ts';
