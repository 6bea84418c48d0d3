// Who waits for whom. A row for each lock that is held:
//
//     lock   holder <- first waiter <- second waiter …

import { count } from '../../lib/text/index.ts';
import type { LockRecord, PartyRecord } from '../../wasm/index.ts';
import { type Picture, type Queue, shown } from '../engine/picture.ts';
import { LOCK_CLASSES, lockName, lockOwner } from '../narration/locks.ts';
import type { ViewDefinition } from '../stage/definition.ts';
import type { Metrics } from '../stage/metrics.ts';
import { type Cell, cellNode, keys, type Node, noteNode, type Scene } from '../stage/scene.ts';

const BOX = 46;
const GAP = 8;
const PLACES = 4;

/** The key of the thing that a lock guards, where another view draws it. */
export function guardedKey({ kind, object, owner }: LockRecord, picture: Picture): string {
  if (kind === 'anon_vma') return keys.anonVma(object);
  return keys.process(shown(picture.processes).find(({ name }) => name === owner)?.pid ?? 0);
}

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

function layOutLocks({ locks }: Picture, { compact }: Metrics): Scene {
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
    const more: Node = {
      key: `more:${lock.serial}`,
      kind: 'more',
      hidden,
      noun: '',
      ...box(parties.length),
    };
    return [
      cellNode(keys.lock(lock.serial), lockCell(lock), left, y, head, BOX),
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
          keys.party(lock.serial, party.name),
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
    nodes.push({
      key: 'band:locks',
      kind: 'band',
      note: 'no lock is held',
      from: 0,
      y: GAP,
      height: BOX,
      ...wide,
    });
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

export default {
  label: 'Lock queues',
  tip: 'Who holds each lock, and who waits for it',
  layOut: layOutLocks,
  height: 'short',
  lens: () => ({ locks: true }),
  claims: /^lock_/,
  // What an operation does to memory cannot be seen here; only its start and its end.
  seesOnly: /^(lock_.*|command_end|rmap_start|page_fault|kswapd_.*|direct_reclaim)$/,
} satisfies ViewDefinition;
