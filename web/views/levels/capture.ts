// One process's page tables, and the size of a flat table for the same addresses.
import { PAGE_SIZE, type TableRecord } from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';
import { focusOf } from '../common/focus.ts';

const MAX_TABLES = 200;

export interface Tree {
  readonly pid: number;
  readonly process: string;
  /** Each before those below it. */
  readonly tables: readonly TableRecord[];
  /** The frames that all of them take. */
  readonly frames: number;
  /** In a table of each level. */
  readonly entries: readonly number[];
  readonly addressBits: number;
  readonly flatEntries: number;
  readonly flatFrames: number;
}

export interface LevelsCapture {
  readonly tree: Tree | undefined;
}

export type LevelsStep = Snapshot & LevelsCapture;

export default function capture(tracepoint: Tracepoint): LevelsCapture {
  const { machine } = tracepoint;
  const task =
    focusOf(tracepoint).pids.flatMap((pid) => machine.task(pid) ?? [])[0] ?? machine.tasks(0, 1)[0];
  if (!task) return { tree: undefined };
  const { levels } = machine.summary();
  const addressBits = (levels[0]?.shift ?? 0) + (levels[0]?.bits ?? 0);
  const flatEntries = 2 ** addressBits / Number(PAGE_SIZE);
  return {
    tree: {
      pid: task.pid,
      process: task.name,
      tables: machine.tables(task.pid, MAX_TABLES),
      frames: task.tables,
      entries: levels.map(({ bits }) => 2 ** bits),
      addressBits,
      flatEntries,
      flatFrames: (flatEntries * machine.mmu().entryBytes) / Number(PAGE_SIZE),
    },
  };
}
