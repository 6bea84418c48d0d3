// The locks between two CPUs, as a resource-allocation graph: an arrow leads from a lock to its
// holder, and from a waiter to its lock. A deadlock is then a cycle that the eye can follow.

import type { LockClass, LockRecord } from '../../../wasm/index.ts';
import { LOCK_CLASSES, lockName } from '../../narration/locks.ts';
import { isWaiting, pageLockName } from '../../narration/stands.ts';
import { type Drawing, described, leftOf, middleOf, rightOf } from '../../stage/drawing.tsx';
import type { Box, Point } from '../../stage/scene.ts';
import { drawPadlock } from '../common/padlock.ts';
import type { Racer } from './capture.ts';

export const ROWS = 3;
export const ROW = 46;
const HEIGHT = 34;

/** Each kind keeps to its row, so that a lock does not move when another appears. */
const ROW_OF: Record<LockClass, number> = {
  mmap_sem: 0,
  inode: 0,
  i_mmap: 2,
  anon_vma: 2,
  anonmm: 2,
  pte_chain: 2,
  lru: 2,
  page_table: 1,
};

type Tie = 'holds' | 'waits' | 'next';

interface Contested {
  readonly key: string;
  readonly names: readonly string[];
  readonly tip: string;
  readonly row: number;
  /** To the left CPU, and to the right. */
  readonly ties: (Tie | undefined)[];
}

export const lockKey = (serial: number): string => `race:lock:${serial}`;

function ofLock(lock: LockRecord): Omit<Contested, 'ties'> {
  const { name, guards } = LOCK_CLASSES[lock.kind];
  return {
    key: lockKey(lock.serial),
    names: lock.kind === 'mmap_sem' ? [name] : [`${name} lock`, name],
    tip: `This is ${lockName(lock)}, a ${lock.sleeps ? 'semaphore' : 'spinlock'}. It guards ${guards}.`,
    row: ROW_OF[lock.kind],
  };
}

const ofPage = (pfn: number): Omit<Contested, 'ties'> => ({
  key: `race:page-lock:${pfn}`,
  names: [pageLockName(pfn), 'page lock'],
  tip: `This is ${pageLockName(pfn)}. Its holder is mapping that page, or unmapping it.`,
  row: 0,
});

function contestedBy(racers: readonly Racer[]): Contested[] {
  const found = new Map<string, Contested>();
  function tie(lock: Omit<Contested, 'ties'>, side: number, how: Tie): void {
    const known = found.get(lock.key) ?? { ...lock, ties: [] };
    known.ties[side] = how;
    found.set(lock.key, known);
  }
  // Every fault reads under mmap_sem, which matters only if someone wants to write.
  const matters = (lock: LockRecord): boolean =>
    lock.kind !== 'mmap_sem' || !lock.shared || lock.waiters > 0;
  for (const [side, racer] of racers.entries()) {
    const { wants, holds, lockedPage, awaitedPage } = racer;
    if (wants) tie(ofLock(wants), side, isWaiting(racer) ? 'waits' : 'next');
    if (awaitedPage) tie(ofPage(awaitedPage), side, 'waits');
    for (const lock of holds) if (matters(lock)) tie(ofLock(lock), side, 'holds');
    if (lockedPage) tie(ofPage(lockedPage), side, 'holds');
  }
  const wanted = ({ ties }: Contested): number => ties.filter(Boolean).length;
  return [...found.values()].sort((a, b) => wanted(b) - wanted(a)).slice(0, ROWS);
}

/** Each holds a lock that the other waits for. */
function cycleIn(locks: readonly Contested[]): Contested[] {
  const cycle = ['holds,waits', 'waits,holds'].flatMap(
    (ties) => locks.find((it) => it.ties.join() === ties) ?? [],
  );
  return cycle.length === 2 ? cycle : [];
}

const WORDS: Record<Tie, string[]> = {
  holds: ['held by', 'held'],
  waits: ['waits for', 'waits'],
  next: ['asks next', 'next'],
};

function drawTie(drawing: Drawing, key: string, how: Tie, ends: Point[], deadly: boolean): void {
  const [cpu, lock] = ends as [Point, Point];
  const alarmed = how === 'waits' || deadly;
  drawing.arrow(`${key}:${how}`, how === 'holds' ? [lock, cpu] : [cpu, lock], {
    look: [alarmed ? 'alarmed' : 'inked', deadly && 'bold', how === 'next' && 'dotted muted']
      .filter(Boolean)
      .join(' '),
  });
  drawing.text(`${key}:words`, WORDS[how], (cpu.x + lock.x) / 2, cpu.y - 11, {
    size: 11,
    anchor: 'middle',
    room: Math.abs(cpu.x - lock.x) - 4,
    look: alarmed ? 'tinted alarmed strong' : 'faint',
  });
}

/** `column` is the room for the locks, and `cpus` are the two boxes beside it. */
export function drawLocks(
  drawing: Drawing,
  racers: readonly Racer[],
  cpus: readonly Box[],
  column: Box,
): void {
  const locks = contestedBy(racers);
  const cycle = cycleIn(locks);
  const free = new Set(Array.from({ length: ROWS }, (_, row) => row));
  const middles: number[] = [];
  for (const lock of locks) {
    const row = free.has(lock.row) ? lock.row : Math.min(...free);
    free.delete(row);
    const box = { ...column, y: column.y + row * ROW + (ROW - HEIGHT) / 2, height: HEIGHT };
    const [holder, deadly] = [racers[lock.ties.indexOf('holds')], cycle.includes(lock)];
    const whose = holder ? `CPU ${holder.cpu} holds it.` : 'Neither CPU holds it.';
    drawing.box(lock.key, box, {
      look: deadly ? 'alarmed pale' : holder ? 'inked' : 'empty',
      layer: 'inner',
      radius: HEIGHT / 2,
      ...described(`${lock.tip} ${whose}`),
    });
    const { y } = middleOf(box);
    if (deadly) middles.push(y);
    drawPadlock(drawing, `${lock.key}:padlock`, { x: box.x + 18, y: y - 1 }, holder?.pid, !holder);
    drawing.text(`${lock.key}:name`, lock.names, box.x + 32, y, {
      look: holder ? 'strong' : 'faint',
      room: box.width - 38,
    });
    for (const [side, cpu] of cpus.entries()) {
      const how = lock.ties[side];
      const ends =
        side === 0 ? [{ x: rightOf(cpu).x, y }, leftOf(box)] : [{ x: cpu.x, y }, rightOf(box)];
      if (how) drawTie(drawing, `${lock.key}:${side}`, how, ends, deadly);
    }
  }
  if (middles.length === 2) closeCycle(drawing, cpus, middles, cycle);
}

/** Carries the arrows on through each CPU, from the lock that it holds to the one it waits for. */
function closeCycle(
  drawing: Drawing,
  cpus: readonly Box[],
  middles: readonly number[],
  cycle: readonly Contested[],
): void {
  const [top = 0, bottom = 0] = middles.toSorted((a, b) => a - b);
  for (const [side, cpu] of cpus.entries()) {
    const [x, bulge] = side === 0 ? [rightOf(cpu).x, -13] : [cpu.x, 13];
    const d = `M0,0C${bulge},0 ${bulge},${bottom - top} 0,${bottom - top}`;
    drawing.path(`${cycle[side]?.key}:cycle`, { x, y: top }, d, 'rule heavy alarmed');
  }
}
