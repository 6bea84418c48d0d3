// Turns transparent huge pages on for one run, and counts what Linux does with them.
import { GuestError, UnclearRun } from './errors.ts';
import type { Machine } from './machine.ts';
import { HUGE_COUNTERS, type HugeCounters } from './recording.ts';

const THP = '/sys/kernel/mm/transparent_hugepage';
/** Nothing may move or join pages unasked. With so little RAM, Linux starts without the huge zero page. */
const TUNING = [
  '/proc/sys/vm/compaction_proactiveness 0',
  `${THP}/defrag never`,
  `${THP}/use_zero_page 1`,
  `${THP}/khugepaged/scan_sleep_millisecs ${2 ** 31 - 1}`,
];

type Vmstat = ReadonlyMap<string, number>;

async function vmstat(machine: Machine): Promise<Vmstat> {
  const lines = await machine.ask('grep /proc/vmstat thp_');
  return new Map(lines.map((it) => it.split(' ')).map(([name = '', n]) => [name, Number(n)]));
}

/** Returns the counters as they then stand. */
export async function setHugePages(machine: Machine, mode: string): Promise<Vmstat> {
  for (const setting of [...TUNING, `${THP}/enabled ${mode}`]) {
    const [error] = await machine.ask(`put ${setting}`);
    if (error) throw new GuestError(`the guest could not set ${setting}: ${error}`);
  }
  if (mode !== 'never') await machine.ask('lull');
  return vmstat(machine);
}

export async function hugeCountersSince(machine: Machine, before: Vmstat): Promise<HugeCounters> {
  const after = await vmstat(machine);
  const rise = (name: string): number => (after.get(name) ?? 0) - (before.get(name) ?? 0);
  if (rise('thp_collapse_alloc')) throw new UnclearRun('khugepaged made a huge page');
  return Object.fromEntries(HUGE_COUNTERS.map((name) => [name, rise(name)])) as HugeCounters;
}
