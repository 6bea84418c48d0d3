// The lessons and benchmarks that come with mmscope. Only a Vite build can load this.

export { BENCHMARKS, findBenchmark } from './benchmarks.ts';
export { COURSE, lessonTitle, pickLesson } from './cards.ts';
export { findLesson } from './lessons.ts';
