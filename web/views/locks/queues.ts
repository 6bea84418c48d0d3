// Each lock that is held, on the object that it guards, with its holders and its queue beside it.

import { count } from '../../../lib/text/index.ts';
import type { PartyRecord } from '../../../wasm/index.ts';
import { LOCK_CLASSES, lockName, lockOwner } from '../../narration/locks.ts';
import { Drawing, described, middleOf, rightOf } from '../../stage/drawing.tsx';
import type { Box, Scene } from '../../stage/scene.ts';
import { moreNode } from '../../stage/shapes.tsx';
import { drawPadlock } from '../common/padlock.ts';
import { barNode } from './bar.tsx';
import type { LocksStep, Queue } from './capture.ts';
import { partIn } from './now.ts';

const [ROW, CHIP] = [56, 40];

export const lockKey = (serial: number): string => `lock:${serial}`;
export const partyKey = (serial: number, name: string): string => `party:${serial}:${name}`;

function drawObject(drawing: Drawing, { lock, parties, listed }: Queue, box: Box): void {
  const { name, guards } = LOCK_CLASSES[lock.kind];
  const title = lock.object
    ? `${name} ${lockOwner(lock)}`
    : lock.owner
      ? `${lock.owner}'s ${name}`
      : `${name} lock`;
  const kind = lock.sleeps ? 'semaphore' : 'spinlock';
  drawing.box(lockKey(lock.serial), box, {
    look: 'inked',
    layer: 'inner',
    radius: 10,
    ...described(`This is ${lockName(lock)}, a ${kind}. It guards ${guards}.`),
  });
  const room = box.width - 36;
  drawing.text(`${lockKey(lock.serial)}:name`, [title, name], box.x + 8, box.y + 13, {
    size: 11.5,
    look: 'strong',
    room,
  });
  drawing.text(
    `${lockKey(lock.serial)}:kind`,
    listed === undefined ? kind : [`${count(listed, 'VMA')}, ${kind}`, count(listed, 'VMA')],
    box.x + 8,
    box.y + 29,
    { size: 10.5, look: 'faint', room },
  );
  drawPadlock(
    drawing,
    `${lockKey(lock.serial)}:padlock`,
    { x: box.x + box.width - 15, y: box.y + 19 },
    lock.holders === 1 ? parties[0]?.pid : undefined,
  );
}

/** The head of a queue matters more than the last of many readers. */
function inSight({ lock, parties }: Queue, places: number): PartyRecord[] {
  const room = lock.holders + lock.waiters > places ? places - 1 : places;
  const waiters = parties.filter(({ waiting }) => waiting).slice(0, room - 1);
  return [...parties.filter(({ waiting }) => !waiting).slice(0, room - waiters.length), ...waiters];
}

function drawQueue(drawing: Drawing, queue: Queue, y: number, width: number): void {
  const { lock } = queue;
  const object = { x: 4, y, width: width < 470 ? (width < 400 ? 116 : 130) : 150, height: CHIP };
  drawObject(drawing, queue, object);
  const [start, apart] = [object.x + object.width + 8, 10];
  const places = Math.max(4, Math.floor((width - start - apart) / 84));
  const pitch = (width - start - apart) / places;
  const parties = inSight(queue, places);
  const boxAt = (place: number, waiting: boolean): Box => ({
    x: start + place * pitch + (waiting ? apart : 0),
    y: y + 4,
    width: pitch - 4,
    height: CHIP - 8,
  });
  drawing.path(`${lockKey(lock.serial)}:grip`, rightOf(object), 'M0,0h8', 'rule heavy', {
    pid: parties[0]?.pid || undefined,
  });
  for (const [place, party] of parties.entries()) {
    const { name, pid, waiting } = party;
    const box = boxAt(place, waiting);
    const { says } = partIn(queue, party);
    const look = !waiting ? 'holds' : lock.sleeps ? 'asleep' : 'spin';
    drawing.add(
      barNode({
        key: partyKey(lock.serial, name),
        ...box,
        look,
        says: [name],
        pid: pid || undefined,
        ...described(`${name} ${says[0]}.`),
      }),
    );
    drawing.text(`${partyKey(lock.serial, name)}:part`, says, middleOf(box).x, y + CHIP + 6, {
      size: 10,
      look: waiting ? 'tinted alarmed' : '',
      anchor: 'middle',
      room: pitch - 6,
    });
  }
  const hidden = lock.holders + lock.waiters - parties.length;
  if (hidden > 0)
    drawing.add(
      moreNode({ key: `more:${lock.serial}`, hidden, noun: '', ...boxAt(parties.length, true) }),
    );
}

export function layOutQueues({ locks: { queues, held } }: LocksStep, width: number): Scene {
  const drawing = new Drawing();
  for (const [at, queue] of queues.entries()) drawQueue(drawing, queue, 6 + at * ROW, width);
  if (queues.length === 0)
    drawing.box(
      'locks:none',
      { x: 4, y: 6, width: width - 8, height: CHIP },
      { look: 'empty', radius: 10, lines: [{ says: 'no lock is held', look: 'faint' }] },
    );
  const end = 6 + Math.max(1, queues.length) * ROW;
  if (held > queues.length)
    drawing.text('locks:more', `and ${count(held - queues.length, 'more lock')}`, 4, end + 6, {
      size: 11,
      look: 'faint',
    });
  return drawing.scene(width, end + (held > queues.length ? 16 : 0));
}
