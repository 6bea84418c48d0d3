// Traces of page references: reading them, and replaying them under each policy.

export { anomaliesIn } from './anomaly.ts';
export { type Bytes, chunksOf } from './bytes.ts';
export {
  Ambiguity,
  FORMAT_NAMES,
  parseFrames,
  parseTraceOptions,
  type Spelling,
  TRACE_FORMATS,
  TRACE_OPTIONS,
  type TraceOption,
  type TypedOptions,
} from './options.ts';
export {
  isLinux,
  machineFor,
  POLICY_SETS,
  type PolicySet,
  TRACE_POLICIES,
  TRACE_POLICY_NAMES,
  type TracePolicy,
} from './policies.ts';
export { readTrace, startsAsTrace, type Trace } from './read.ts';
export { type Outcome, replayLine, Sweep, type Trial } from './sweep.ts';
export {
  comparable,
  contentsOf,
  handOf,
  isMarked,
  markOf,
  titleOf,
  victimAt,
  workingSetAt,
} from './table.ts';
export { type Touches, touchesOf } from './touches.ts';
