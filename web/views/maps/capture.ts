// Some processes, with the memory that each uses.

import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';
import {
  captureProcesses,
  isOmitted,
  type Omitted,
  type ShownProcess,
} from '../common/processes.ts';

export interface MapsCapture {
  readonly processes: readonly ((ShownProcess & { readonly pss: number }) | Omitted)[];
}

export type MapsStep = Snapshot & MapsCapture;

export default function capture(tracepoint: Tracepoint): MapsCapture {
  return {
    processes: captureProcesses({ ...tracepoint, columns: 15 }).map((it) =>
      isOmitted(it) ? it : { ...it, pss: tracepoint.machine.usage(it.pid).pss },
    ),
  };
}
