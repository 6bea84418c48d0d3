// Benchmarks: their files, their runs and the figures made from them.

export {
  type Axis,
  BASIS_MEANINGS,
  type Benchmark,
  type Card,
  type Design,
  KIND_MEANINGS,
  type Kind,
  type Parameter,
  SIZES,
  type Size,
} from './benchmark.ts';
export { toCsv, toJson } from './files.ts';
export { type Measurement, NOT_STARTED, progressOf, type Sample } from './measurement.ts';
export { Meter, type SavedState } from './meter.ts';
export { parseBenchmark } from './parse.ts';
export {
  asOverrides,
  type Choice,
  caveatOf,
  isSkipped,
  type Job,
  jobOf,
  jobsOf,
  parametersOf,
  parseChoice,
  pick,
} from './plan.ts';
export {
  bandText,
  cellsOf,
  columnsOf,
  formatFigure,
  labelled,
  lineName,
  sliceCells,
  withUnit,
} from './present.ts';
export { abridge, type ProfileResult, type Slice } from './profile.ts';
export {
  type Band,
  type ChartResult,
  type Line,
  type Measurements,
  type Point,
  type RowResult,
  resultsOf,
  type TableResult,
} from './results.ts';
export { withOverrides } from './rewrite.ts';
