// The locks that a picture has room for.

import type { LaneRecord, LockRecord, PartyRecord, ProfileRecord } from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';

const MAX_QUEUES = 4;
/** Enough for a reader on every CPU, and the head of the queue behind them. */
const MAX_PARTIES = 72;
/** With more processes than this, the table leaves out the locks that nobody has waited for. */
const FEW_PROCESSES = 100;
const MAX_TABLE = 500;

/** A lock that is held, with the first of its holders and waiters. */
export interface Queue {
  readonly lock: LockRecord;
  readonly parties: readonly PartyRecord[];
  /** For an anon_vma's lock: how many VMAs that lists. */
  readonly listed: number | undefined;
}

export interface ShownLocks {
  /** The longest, in order of age. */
  readonly queues: readonly Queue[];
  readonly held: number;
  /** What each CPU is doing now. */
  readonly cpus: readonly LaneRecord[];
  readonly table: readonly LockRecord[];
  readonly profile: readonly ProfileRecord[];
}

export interface LocksCapture {
  readonly locks: ShownLocks;
}

export type LocksStep = Snapshot & LocksCapture;

function captureLocks({ event, machine }: Tracepoint): ShownLocks {
  const locks = machine.locks(machine.countTasks() <= FEW_PROCESSES ? 'all' : 'contended');
  const held = locks.filter(({ holders }) => holders > 0);
  const urgency = ({ serial, waiters }: LockRecord): number =>
    'waiter' in event && event.lock.serial === serial ? Number.MAX_SAFE_INTEGER : waiters;
  const queues = held
    .sort((a, b) => urgency(b) - urgency(a) || a.serial - b.serial)
    .slice(0, MAX_QUEUES)
    .sort((a, b) => a.serial - b.serial)
    .map((lock) => ({
      lock,
      parties: machine.parties(lock.serial, MAX_PARTIES),
      listed: lock.kind === 'anon_vma' ? machine.anonVma(lock.object, 0)?.links : undefined,
    }));
  return {
    queues,
    held: held.length,
    cpus: machine.lanes(),
    table: locks.slice(0, MAX_TABLE),
    profile: machine.profile(),
  };
}

export default (tracepoint: Tracepoint): LocksCapture => ({ locks: captureLocks(tracepoint) });
