// Marking a class: its files, its roster, and the gradebook that comes of them.

export { type ClassFile, filesIn, MAX_ZIP_BYTES, refuseMany, ZIP_TOO_LARGE } from './archive.ts';
export {
  type Entry,
  type Gradebook,
  gradebookCsv,
  gradebookOf,
  NOBODY,
  PLATFORMS,
  type Platform,
  parsePoints,
  pointsOf,
  type Rate,
  type Rulings,
  ratesOf,
} from './gradebook.ts';
export { type Marked, type Marks, markFiles, type Refused } from './mark.ts';
export { describe as describeStudent } from './owners.ts';
export { parseRoster, type Roster, type Student } from './roster.ts';
export { filesCsv } from './table.ts';
