// Some processes, with the memory that each uses.

import type { SmapsRecord } from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';
import {
  captureProcesses,
  isOmitted,
  type Omitted,
  type ShownProcess,
  shown,
} from '../common/processes.ts';
import { type Residency, residencyOf } from '../common/residency.ts';

export interface MapsCapture {
  readonly processes: readonly ((ShownProcess & { readonly pss: number }) | Omitted)[];
  /** By the ids of the VMAs that are shown. */
  readonly smaps: ReadonlyMap<number, SmapsRecord>;
  readonly residency: Residency;
}

export type MapsStep = Snapshot & MapsCapture;

export default function capture(tracepoint: Tracepoint): MapsCapture {
  const { machine, settings } = tracepoint;
  const processes = captureProcesses({ ...tracepoint, columns: 15 });
  const vmas = shown(processes).flatMap(({ areas }) => shown(areas));
  return {
    processes: processes.map((it) =>
      isOmitted(it) ? it : { ...it, pss: machine.usage(it.pid).pss },
    ),
    smaps: new Map(vmas.map((it) => [it.id, machine.smaps(it)])),
    residency: residencyOf(settings),
  };
}
