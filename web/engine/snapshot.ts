// What the worker sends for one step: the step itself, and what each picture has copied out.

import type { View } from '../../lib/lesson/index.ts';
import type { Settings } from '../../lib/scenario/index.ts';
import type { Phrase } from '../../lib/text/index.ts';
import type { EventName } from '../../lib/timeline/index.ts';
import type {
  Activity,
  Actor,
  CommandRecord,
  Counters,
  MachineView,
  Stand,
  Step,
} from '../../wasm/index.ts';

/** A place that the reader wants kept in sight. */
export interface Pin {
  readonly pid: number;
  readonly address?: bigint | undefined;
}

export interface SnapshotRequest {
  readonly views: readonly View[];
  /** About how many pages fit side by side. */
  readonly columns: number;
  readonly pin?: Pin | undefined;
  /** Where there is room for only one, show the pinned page and not the step's own. */
  readonly pinFirst?: boolean | undefined;
}

/** The machine, stopped at a step's tracepoint. It moves on as soon as the snapshot is taken. */
export interface Tracepoint extends Step, SnapshotRequest {
  readonly machine: MachineView;
  readonly settings: Settings;
  /** Whether the run has such a step, anywhere. */
  happens(event: EventName): boolean;
}

export const standsOf = ({ machine, settings }: Tracepoint): Stand[] =>
  Array.from({ length: Number(settings.cpus) }, (_, cpu) => machine.stand(cpu));

export interface Snapshot extends Step {
  /** Side by side: this step is the other machine's, and this one is as it was. */
  readonly waiting?: boolean;
  /** Those that it was taken for. */
  readonly views: readonly View[];
  readonly command: CommandRecord | undefined;
  /** The scenario line of whoever takes the step. Inside `parallel`, the outline cannot know it. */
  readonly line: number | undefined;
  readonly actor: Actor;
  readonly activity: Activity;
  /** The modelled clock, in nanoseconds. */
  readonly now: number;
  readonly counters: Counters;
  /** The pinned process does not exist at this step. */
  readonly pinIsGone: boolean;
  /** At a turn of a race: where each CPU stands. */
  readonly stands?: readonly Stand[] | undefined;
  readonly sentence: Phrase;
  /** By the name of the picture's folder. */
  readonly captures: Readonly<Record<string, object>>;
}
