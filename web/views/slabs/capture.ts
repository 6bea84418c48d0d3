// Each cache of small objects that is in use, with its first few slabs.

import type { CacheRecord, SlabRecord } from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';

export interface Slab extends SlabRecord {
  /** 0 if it is free. A VMA's is its process's pid. */
  readonly slots: readonly number[];
}

export interface Cache extends CacheRecord {
  readonly slabs: readonly Slab[];
}

export interface SlabsCapture {
  readonly caches: readonly Cache[];
  /** The processes whose VMAs are drawn. */
  readonly owners: readonly { readonly pid: number; readonly name: string }[];
}

export type SlabsStep = Snapshot & SlabsCapture;

const [MOST_SLABS, MOST_OTHERS, MOST_OWNERS] = [8, 2, 4];

export default function capture({ machine }: Tracepoint): SlabsCapture {
  const caches = machine
    .caches()
    .filter(({ id, frames }) => id === 'vma' || frames > 0)
    .map((it) => ({ ...it, slabs: machine.slabs(it, it.id === 'vma' ? MOST_SLABS : MOST_OTHERS) }));
  const pids = new Set(caches[0]?.slabs.flatMap(({ slots }) => slots));
  const owners = [...pids].flatMap((pid) => machine.task(pid) ?? []).sort((a, b) => a.pid - b.pid);
  return { caches, owners: owners.slice(0, MOST_OWNERS).map(({ pid, name }) => ({ pid, name })) };
}
