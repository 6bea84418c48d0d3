// A traced run: its steps, the machine at any of them, and the names of what it shows.

export {
  commandAddress,
  commandPageName,
  evictedName,
  frameName,
  HUGE,
  indexIn,
  pageName,
  pages,
  tableName,
  vmaName,
} from './labels.ts';
export { isWait, type Lanes, MAX_SPANS, renumber, type Span } from './lanes.ts';
export {
  commandAt,
  type EventName,
  eventAt,
  firstStepOf,
  lowerBound,
  type Outline,
  wholeCommands,
} from './outline.ts';
export { labelOf, type Stretch, stretchesOf } from './samples.ts';
export { type Overrun, overrunAt } from './stack.ts';
export { Timeline } from './timeline.ts';
