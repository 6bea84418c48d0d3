// Every page of a few small processes: where it is, and how many PTEs share its frame.
import { pageName, vmaName } from '../../../lib/timeline/index.ts';
import {
  type EntryRecord,
  type MachineView,
  PAGE_SIZE,
  type TaskRecord,
  type UsageRecord,
  ZERO_PFN,
} from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';

const [MAX_PROCESSES, MAX_VMAS, MAX_PAGES] = [4, 8, 128];

export interface Page {
  readonly address: bigint;
  readonly name: string;
  readonly vma: string;
  readonly is: 'in RAM' | 'in swap' | 'the zero page' | 'not mapped';
  /** 0 unless it is in RAM. */
  readonly mapcount: number;
}

export interface User extends TaskRecord, UsageRecord {
  /** The lowest, if it has too many. */
  readonly pages: readonly Page[];
}

export interface UsageCapture {
  readonly users: readonly User[];
  readonly others: number;
}

export type UsageStep = Snapshot & UsageCapture;

function stateOf(entry: EntryRecord | undefined): Page['is'] {
  if (!entry?.present) return entry?.swapped ? 'in swap' : 'not mapped';
  return entry.pfn === ZERO_PFN ? 'the zero page' : 'in RAM';
}

function pagesOf(machine: MachineView, pid: number): Page[] {
  const pages: Page[] = [];
  for (const area of machine.vmas(pid, 0, MAX_VMAS)) {
    const length = Math.min(MAX_PAGES - pages.length, Number((area.end - area.start) / PAGE_SIZE));
    const end = area.start + BigInt(length) * PAGE_SIZE;
    const entries = new Map(machine.entries(pid, area.start, end).map((it) => [it.address, it]));
    const vma = vmaName(machine, area);
    for (let address = area.start; address < end; address += PAGE_SIZE) {
      const entry = entries.get(address);
      const is = stateOf(entry);
      const mapcount =
        entry && is === 'in RAM' ? Math.max(1, machine.frame(entry.pfn)?.mapcount ?? 1) : 0;
      pages.push({ address, name: pageName(machine, pid, address), vma, is, mapcount });
    }
  }
  return pages;
}

export default function capture({ machine }: Tracepoint): UsageCapture {
  const users = machine
    .tasks(0, MAX_PROCESSES)
    .map((task) => ({ ...task, ...machine.usage(task.pid), pages: pagesOf(machine, task.pid) }));
  return { users, others: machine.countTasks() - users.length };
}
