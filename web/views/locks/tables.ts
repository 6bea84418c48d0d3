// Who holds and waits for each lock.

import { count, number } from '../../../lib/text/index.ts';
import type { PartyRecord } from '../../../wasm/index.ts';
import { LOCK_CLASSES, lockName } from '../../narration/locks.ts';
import type { TableSource } from '../../stage/picture.ts';
import { joined, row, type Table } from '../../ui/tables/table.ts';
import type { LocksCapture } from './capture.ts';
import { partyKey } from './queues.ts';

const MAX_NAMES = 8;

function namesOf(parties: readonly PartyRecord[], total: number): string {
  const names = parties.slice(0, MAX_NAMES).map(({ name }) => name);
  return joined(', ', ...names, total > names.length && `${number(total - names.length)} more`);
}

export function lockTables({ snapshot: { locks }, about }: TableSource<LocksCapture>): Table[] {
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
          about(...parties.map(({ name }) => partyKey(lock.serial, name))),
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
