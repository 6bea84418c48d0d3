// The rows of the lock table and of the profile: what has been added to each between two steps.

import { duration, number } from '../../../lib/text/index.ts';
import { lockName } from '../../narration/locks.ts';
import type { ShownLocks } from './capture.ts';

export function lockRows(now: ShownLocks, before: ShownLocks): string[][] {
  const earlier = new Map(before.table.map((lock) => [lock.serial, lock]));
  return now.table
    .map((lock) => {
      const since = (key: 'acquisitions' | 'contentions' | 'waited' | 'held'): number =>
        lock[key] - (earlier.get(lock.serial)?.[key] ?? 0);
      return {
        lock,
        taken: since('acquisitions'),
        waits: since('contentions'),
        waited: since('waited'),
        held: since('held'),
      };
    })
    .filter(({ waits, held }) => waits > 0 || held > 0)
    .sort((a, b) => b.waited - a.waited || b.held - a.held)
    .map(({ lock, taken, waits, waited, held }) => [
      lockName(lock),
      number(taken),
      number(waits),
      duration(waited),
      duration(held),
    ]);
}

export function profileRows(now: ShownLocks, before: ShownLocks): string[][] {
  const earlier = new Map(before.profile.map((it) => [it.function, it.ns]));
  const times = now.profile
    .map((it) => ({ ...it, ns: it.ns - (earlier.get(it.function) ?? 0) }))
    .filter(({ ns }) => ns > 0)
    .sort((a, b) => b.ns - a.ns);
  const total = times.reduce((sum, { ns }) => sum + ns, 0);
  return times.map((it) => [it.function, `${Math.round((100 * it.ns) / total)}%`]);
}
