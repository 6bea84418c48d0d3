// Benchmarks: their files, their runs and the figures made from them.

export {
  type Axis,
  BASIS_MEANINGS,
  type Benchmark,
  type Card,
  type Design,
  KIND_MEANINGS,
  type Kind,
  type Landmark,
  type Parameter,
  SIZES,
  type Size,
  type Verdict,
} from './benchmark.ts';
export {
  benchmarkOf,
  EXPERIMENT,
  experimentJobs,
  parametersIn,
  QUANTITIES,
} from './experiment.ts';
export { toCsv, toJson } from './files.ts';
export { type Outcome, VERDICT_MEANINGS, VERDICT_NAMES } from './finding.ts';
export { measureAll } from './measure-all.ts';
export { type Measurement, NOT_STARTED, progressOf, type Sample } from './measurement.ts';
export { Meter, type SavedState } from './meter.ts';
export { jobOfMoment, type Moment, type Stretch, stretchOf } from './moment.ts';
export { parseBenchmark } from './parse.ts';
export {
  asOverrides,
  type Choice,
  caveatOf,
  designsRunFor,
  isSkipped,
  type Job,
  jobOf,
  jobsOf,
  jobsOfFinding,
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
  hasFirstPoint,
  type Line,
  type Measurements,
  mainChartOf,
  type Point,
  type RowResult,
  resultsOf,
  type TableResult,
} from './results.ts';
export { withOverrides, writtenIn } from './rewrite.ts';
export { looksLikeBenchmark, scenarioNamedIn, withScenario } from './sniff.ts';
