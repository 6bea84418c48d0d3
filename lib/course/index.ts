// The lessons and benchmarks that come with mmscope. Only a Vite build can load this.

export { BENCHMARKS, findBenchmark } from './benchmarks.ts';
export { COURSE, findCard, lessonTitle, pickLesson, runOf } from './cards.ts';
export { findLesson } from './lessons.ts';
export { PATCHES, type Patch } from './patches.ts';
export { lessonsOf, TRACKS, type Track } from './tracks.ts';
