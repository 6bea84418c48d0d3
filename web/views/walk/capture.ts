// The address that the running process is using, and the tables that lead to it.

import { commandAddress } from '../../../lib/timeline/index.ts';
import {
  type EntryRecord,
  isAccess,
  type LevelRecord,
  type MachineView,
  PAGE_SIZE,
  type TableStepRecord,
} from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';

export interface Translation {
  readonly pid: number;
  readonly address: bigint;
  readonly steps: readonly TableStepRecord[];
  readonly entry: EntryRecord | undefined;
}

function captureTranslation(machine: MachineView, pid: number): Translation | undefined {
  const command = machine.command();
  const address = commandAddress(command);
  if (!isAccess(command) || address === undefined) return undefined;
  const [entry] = machine.entries(pid, address, address + PAGE_SIZE);
  return { pid, address, entry, steps: machine.walk(pid, address) };
}

export interface WalkCapture {
  readonly arch: string;
  readonly levels: readonly LevelRecord[];
  readonly translation: Translation | undefined;
}

export type WalkStep = Snapshot & WalkCapture;

export default function capture({ machine, settings }: Tracepoint): WalkCapture {
  const { levels, runningPid } = machine.summary();
  return {
    arch: String(settings.arch),
    levels,
    translation: captureTranslation(machine, runningPid),
  };
}
