// What each task is doing at this very step. The lanes and the queues both say it from here, so they agree.
import { ordinal } from '../../../lib/text/index.ts';
import type { LaneRecord, PartyRecord } from '../../../wasm/index.ts';
import { lockOwner } from '../../narration/locks.ts';
import type { Queue, ShownLocks } from './capture.ts';

export interface Doing {
  /** The longest wording first. */
  readonly says: readonly string[];
  readonly waits: boolean;
}

/** Its place in the queue counts from 1. A holder has none. */
export function partIn({ lock, parties }: Queue, party: PartyRecord): Doing {
  const named = lock.kind === 'mmap_sem' ? 'mmap_sem' : 'the lock';
  const held = `holds ${lock.object ? `lock ${lockOwner(lock)}` : named}`;
  if (!party.waiting)
    return {
      says: [...(party.reading && lock.sleeps ? [`${held}, reading`] : []), held, 'holds it'],
      waits: false,
    };
  const place = parties.filter(({ waiting }) => waiting).indexOf(party) + 1;
  const verb = lock.sleeps ? 'sleeps' : 'spins';
  return {
    says: [`${verb}, ${ordinal(place)} in line`, `${verb} (${ordinal(place)})`, verb],
    waits: true,
  };
}

/** A wait matters more than whatever the task holds meanwhile. */
export function doingWithLocks(name: string, { queues }: ShownLocks): Doing | undefined {
  const parts = queues.flatMap((queue) =>
    queue.parties.filter((it) => it.name === name).map((it) => partIn(queue, it)),
  );
  return (
    parts.find(({ waits }) => waits) ??
    parts.find(({ says }) => !says.includes('holds mmap_sem')) ??
    parts[0]
  );
}

export function doingOn({ name, mode, lock }: LaneRecord, locks: ShownLocks): Doing {
  if (!name)
    return { says: [mode === 'io_wait' ? 'waits for the disk' : 'idle', 'idle'], waits: false };
  // Its own lines are no process's work.
  if (name === 'the scenario' && mode !== 'spin' && !lock)
    return { says: ['runs the scenario', 'scenario'], waits: false };
  const plain =
    mode === 'spin' ? 'spins' : lock ? 'holds a lock' : mode === 'user' ? 'runs' : 'holds no lock';
  const { says, waits } = doingWithLocks(name, locks) ?? { says: [plain], waits: mode === 'spin' };
  return { says: says.map((it) => `${name} ${it === 'holds it' ? 'has a lock' : it}`), waits };
}
