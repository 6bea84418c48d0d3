// The shapes of the answers that are put together from several of the core's records.

import type {
  AreasRecord,
  CallRecord,
  CgroupRecord,
  ChunkRecord,
  COUNTER_NAMES,
  ColumnRecord,
  FrameRecord,
  HeapRecord,
  LockRecord,
  LookRecord,
  MEMCG_FIGURE_NAMES,
  MmuLevelRecord,
  MmuRecord,
  OwnersRecord,
  Records,
  ReplayRecord,
  SearchRecord,
  SecretRecord,
  StandRecord,
  TraceEvent,
} from './generated/abi.ts';
import type { Message } from './messages.ts';

export type Heap = HeapRecord & { readonly chunks: ChunkRecord[] };

export type CounterName = (typeof COUNTER_NAMES)[number];
export type Counters = Record<CounterName, number>;

export const CPU_MODES = ['user', 'system', 'spin', 'io_wait', 'idle'] as const;
/** In modelled nanoseconds. */
export type CpuTime = Record<(typeof CPU_MODES)[number], number>;
/** The modes are summed over the CPUs, so together they come to `elapsed` for each. */
export type Time = { elapsed: number; cpus: CpuTime[] } & CpuTime;

export type MemcgFigure = (typeof MEMCG_FIGURE_NAMES)[number];

export interface Areas extends AreasRecord {
  readonly search: SearchRecord | undefined;
  /** In the order in which the search took them. */
  readonly looks: readonly LookRecord[];
}

export interface Cgroup extends CgroupRecord {
  readonly figures: Readonly<Record<MemcgFigure, number>>;
}

export interface Mmu extends MmuRecord {
  readonly levels: readonly MmuLevelRecord[];
}

export interface Owners extends OwnersRecord {
  readonly secrets: readonly SecretRecord[];
  /** The first is the next to be handed out. */
  readonly free: readonly FrameRecord[];
}

export interface Replay extends ReplayRecord {
  /** One for each reference, of which `done` are filled in. None if the replay is large. */
  readonly columns: readonly ColumnRecord[];
}

/** Where a CPU's task stands. */
export interface Stand extends StandRecord {
  /** In the order in which it took them. */
  readonly holds: readonly LockRecord[];
  /** The lock that it waits for, or that its next move asks for. */
  readonly wants: LockRecord | undefined;
  /** Empty in user mode. */
  readonly stack: readonly CallRecord[];
}

/** What a tracepoint reports. The innermost call comes last, at the tracepoint's own line. */
export interface Step {
  readonly event: TraceEvent;
  readonly stack: readonly CallRecord[];
}

/** The records of one kind among some messages. */
export function only<Name extends keyof Records>(
  name: Name,
  messages: readonly Message[],
): Records[Name][] {
  return messages.filter((it) => it.name === name).map((it) => it.fields as Records[Name]);
}
