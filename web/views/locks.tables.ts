// Who holds and waits for each lock.

import { count, number } from '../../lib/text/index.ts';
import type { PartyRecord } from '../../wasm/index.ts';
import { LOCK_CLASSES, lockName } from '../narration/locks.ts';
import { keys } from '../stage/scene.ts';
import { joined, row, type Subject, type Table } from '../tables/table.ts';

const MAX_NAMES = 8;

function namesOf(parties: readonly PartyRecord[], total: number): string {
  const names = parties.slice(0, MAX_NAMES).map(({ name }) => name);
  return joined(', ', ...names, total > names.length && `${number(total - names.length)} more`);
}

export default function lockTables({ picture: { locks }, about }: Subject): Table[] {
  const { queues = [], held = 0 } = locks ?? {};
  return [
    {
      caption: 'Locks that are held',
      heads: ['Lock', 'Guards', 'Held by', 'Waiting, in order'],
      rows: queues.map(({ lock, parties }) => {
        const holders = parties.filter(({ waiting }) => !waiting);
        const waiters = parties.filter(({ waiting }) => waiting);
        const reading = lock.sleeps && holders.some((it) => it.reading);
        return row(
          about(keys.lock(lock.serial)),
          `${lockName(lock)}, a ${lock.sleeps ? 'semaphore' : 'spinlock'}`,
          LOCK_CLASSES[lock.kind].guards,
          `${namesOf(holders, lock.holders)}${reading ? ', for reading' : ''}`,
          lock.waiters > 0
            ? `${namesOf(waiters, lock.waiters)}, ${lock.sleeps ? 'asleep' : 'spinning'}`
            : 'nobody',
        );
      }),
      empty: 'No lock is held.',
      note: held > queues.length ? `This leaves out ${count(held - queues.length, 'lock')}.` : '',
    },
  ];
}
