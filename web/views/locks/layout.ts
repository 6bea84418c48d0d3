// Who waits for whom. A row for each lock that is held:
//
//     lock   holder <- first waiter <- second waiter …

import { count } from '../../../lib/text/index.ts';
import type { LockRecord, PartyRecord } from '../../../wasm/index.ts';
import { LOCK_CLASSES, lockName, lockOwner } from '../../narration/locks.ts';
import type { Metrics } from '../../stage/metrics.ts';
import type { Node, Scene } from '../../stage/scene.ts';
import { bandNode, type Cell, cellNode, moreNode, noteNode } from '../../stage/shapes.tsx';
import type { LocksStep, Queue } from './capture.ts';

const BOX = 46;
const GAP = 8;
const PLACES = 4;

export const lockKey = (serial: number): string => `lock:${serial}`;
export const partyKey = (serial: number, name: string): string => `party:${serial}:${name}`;

function lockCell(lock: LockRecord): Cell {
  const { name, guards } = LOCK_CLASSES[lock.kind];
  const owner = lockOwner(lock);
  return {
    lines: [
      lock.object ? `${name} ${owner}` : name,
      ...(lock.owner ? [`of ${owner}`] : []),
      lock.sleeps ? 'semaphore' : 'spinlock',
    ],
    tone: 'plain',
    tip: `This is ${lockName(lock)}. It guards ${guards}.`,
  };
}

function partyCell({ name, pid, waiting, reading }: PartyRecord, { sleeps }: LockRecord): Cell {
  const [state, tip] = !waiting
    ? reading && sleeps
      ? ['reads', 'It holds the lock, and other readers may too.']
      : ['holds', 'It holds the lock alone.']
    : sleeps
      ? ['sleeps', 'It waits off its CPU, which can run something else.']
      : ['spins', 'It waits on its CPU, which does nothing useful meanwhile.'];
  return {
    lines: [name, state],
    tone: !waiting ? 'on' : sleeps ? 'off' : 'plain',
    tip,
    ...(pid ? { pid } : {}),
  };
}

/** The head of a queue matters more than the last of many readers. */
function partiesInSight({ lock, parties }: Queue): PartyRecord[] {
  const room = lock.holders + lock.waiters > PLACES ? PLACES - 1 : PLACES;
  const waiters = parties.filter(({ waiting }) => waiting).slice(0, room - 1);
  return [...parties.filter(({ waiting }) => !waiting).slice(0, room - waiters.length), ...waiters];
}

export function layOutLocks({ locks }: LocksStep, { compact }: Metrics): Scene {
  const [left, head, chip, arrow] = compact ? [5, 84, 52, 12] : [8, 100, 70, 20];
  const xOf = (place: number): number => left + head + arrow + place * (chip + arrow);
  const width = xOf(PLACES) - arrow + left;
  const queues = locks?.queues ?? [];
  const nodes = queues.flatMap((queue, row): Node[] => {
    const { lock } = queue;
    const y = GAP + row * (BOX + GAP);
    const parties = partiesInSight(queue);
    const hidden = lock.holders + lock.waiters - parties.length;
    const box = (place: number) => ({ x: xOf(place), y, width: chip, height: BOX });
    const more: Node = moreNode({
      key: `more:${lock.serial}`,
      hidden,
      noun: '',
      ...box(parties.length),
    });
    return [
      cellNode(lockKey(lock.serial), lockCell(lock), left, y, head, BOX),
      ...parties.flatMap((party, place) => [
        ...(party.waiting
          ? [
              noteNode(`behind:${lock.serial}:${place}`, '←', {
                ...box(place),
                x: xOf(place) - arrow + (compact ? 0 : 3),
                width: arrow - (compact ? 0 : 3),
              }),
            ]
          : []),
        cellNode(
          partyKey(lock.serial, party.name),
          partyCell(party, lock),
          xOf(place),
          y,
          chip,
          BOX,
        ),
      ]),
      ...(hidden > 0 ? [more] : []),
    ];
  });
  let height = GAP + Math.max(1, queues.length) * (BOX + GAP);
  const wide = { x: left, width: width - 2 * left };
  if (queues.length === 0)
    nodes.push(
      bandNode({
        key: 'band:locks',
        note: 'no lock is held',
        from: 0,
        y: GAP,
        height: BOX,
        ...wide,
      }),
    );
  const others = (locks?.held ?? 0) - queues.length;
  if (others > 0) {
    nodes.push(
      noteNode('locks', `and ${count(others, 'more lock')}`, {
        ...wide,
        y: height - 4,
        height: 16,
      }),
    );
    height += 16;
  }
  return { nodes, edges: [], width, height };
}
