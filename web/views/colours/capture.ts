// The mappings whose pages can be shared.
import { cacheColours } from '../../../lib/scenario/index.ts';
import { vmaName } from '../../../lib/timeline/index.ts';
import { VM_FLAG, type VmaRecord } from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';

const MAX_MAPPINGS = 6;
/** How far to look for those. */
const [MAX_TASKS, MAX_VMAS] = [8, 64];

export type Mapping = VmaRecord & { readonly name: string; readonly process: string };

export interface ColoursCapture {
  readonly colours: number;
  readonly mappings: readonly Mapping[];
}

export type ColoursStep = Snapshot & ColoursCapture;

export default function capture({ machine, settings }: Tracepoint): ColoursCapture {
  const mappings = machine
    .tasks(0, MAX_TASKS)
    .flatMap(({ pid, name }) =>
      machine.vmas(pid, 0, MAX_VMAS).map((vma) => ({ ...vma, process: name })),
    )
    .filter(({ file, flags }) => file || flags & VM_FLAG.shared)
    .sort((a, b) => a.id - b.id)
    .slice(-MAX_MAPPINGS)
    .map((vma) => ({ ...vma, name: vmaName(machine, vma) }));
  return { colours: cacheColours(settings), mappings };
}
