// What the kernel has promised, what of that is used, and what it has to give. All in pages.
import { sum } from 'd3-array';
import type { Overcommit, PromiseRecord } from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';

const MAX_PROCESSES = 5;

export interface CommitCapture {
  readonly mode: Overcommit;
  readonly ram: number;
  readonly swap: number;
  /** CommitLimit. Only `never` heeds it. */
  readonly limit: number;
  readonly promises: readonly PromiseRecord[];
  /** Promised to other processes, and for shared memory. */
  readonly rest: number;
  readonly refused: { readonly name: string; readonly pages: number } | undefined;
}

export type CommitStep = Snapshot & CommitCapture;

export default function capture({ machine }: Tracepoint): CommitCapture {
  const { mode, limit, promises: all, refused } = machine.commit();
  const [{ frames }, counters] = [machine.summary(), machine.counters()];
  const promises = all
    .filter(({ committed }) => committed > 0)
    .sort((a, b) => b.committed - a.committed)
    .slice(0, MAX_PROCESSES)
    .sort((a, b) => a.pid - b.pid);
  return {
    mode,
    limit,
    promises,
    ram: frames,
    swap: machine.zone().swapSlots,
    rest: counters.committed_pages - sum(promises, ({ committed }) => committed),
    refused: refused > 0 ? { name: machine.command()?.process ?? '', pages: refused } : undefined,
  };
}
