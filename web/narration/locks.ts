// The sentences for waiting on locks, and what each lock is called.

import { code, count, duration, letter, number, ordinal, say } from '../../lib/text/index.ts';
import type { LockClass, LockRecord } from '../../wasm/index.ts';
import type { Sentences } from './context.ts';

export const LOCK_CLASSES: Record<LockClass, { readonly name: string; readonly guards: string }> = {
  mmap_sem: { name: 'mmap_sem', guards: "a process's VMAs" },
  inode: { name: 'inode', guards: "a file's size" },
  i_mmap: { name: 'i_mmap', guards: "a file's list of VMAs" },
  anon_vma: { name: 'anon_vma', guards: "an anon_vma's list of VMAs" },
  anonmm: { name: 'anonmm', guards: "a family's ring" },
  page_table: { name: 'page table', guards: 'the PTEs in a page table' },
  pte_chain: { name: 'pte_chain', guards: "a frame's list of PTEs" },
  lru: { name: 'LRU', guards: 'the LRU lists' },
};

/** Whose it is: `A`, `editor`, or nothing. */
export const lockOwner = ({ owner, object }: LockRecord): string =>
  object ? letter(object) : owner;

/** `anon_vma A's lock`, `editor's mmap_sem`, `the LRU lock`. */
export function lockName(lock: LockRecord): string {
  const { name } = LOCK_CLASSES[lock.kind];
  if (lock.object) return `${name} ${lockOwner(lock)}'s lock`;
  const noun = lock.kind === 'mmap_sem' ? name : `${name} lock`;
  return lock.owner ? `${lock.owner}'s ${noun}` : `the ${noun}`;
}

export const LOCK_SENTENCES = {
  lock_taken: ({ lock, waiter }) =>
    lock.holders > 1
      ? say`${code(waiter)} only reads, so it takes ${lockName(lock)} without waiting: ${number(lock.holders)} readers now hold it together.`
      : say`${code(waiter)} takes ${lockName(lock)}, which was free.`,
  lock_wait({ lock, waiter }) {
    const holder =
      lock.holders === 1 && lock.holder
        ? say`${code(lock.holder)} holds`
        : `${count(lock.holders, 'reader holds', 'readers hold')}`;
    const place = lock.waiters > 1 ? `, ${ordinal(lock.waiters)} in line` : '';
    return say`${code(waiter)} needs ${lockName(lock)}, which ${holder}, so it ${lock.sleeps ? 'sleeps' : 'spins'}${place}.`;
  },
  lock_granted: ({ lock, waiter, waited }) =>
    say`${code(waiter)} gets ${lockName(lock)} after ${lock.sleeps ? 'sleeping' : 'spinning'}${waited > 0 ? ` for ${duration(waited)}` : ''}.`,
  lock_released: ({ lock, waiter }) => say`${code(waiter)} releases ${lockName(lock)}.`,
  trylock_failed: ({ lock, waiter }) =>
    say`${code(waiter)} only tries for ${lockName(lock)}. Since ${code(lock.holder)} holds it, the walk skips this PTE, and does not wait.`,
  deadlock: ({ lock, waiter }) =>
    say`Deadlock: ${code(waiter)} waits for ${code(lock.holder)}, which waits for a lock that ${code(waiter)} holds. Neither can ever go on.`,
  page_lock_wait: ({ frame, sleeper }) =>
    say`${code(sleeper)} needs the lock of frame ${number(frame.pfn)}, which another task holds, so it sleeps.`,
  race_turn: ({ moves, ready, cpu }) =>
    say`Move ${number(moves + 1)} goes to CPU ${number(cpu)}${(ready >> BigInt(cpu)) & 1n ? '' : ', which cannot move now'}.`,
  pte_rechecked: (_, { page }) =>
    say`Under the lock, the handler looks at the PTE for ${page} again. It has not changed.`,
  pte_changed: (_, { page }) =>
    say`Under the lock, the handler looks at the PTE for ${page} again. Another CPU has changed it meanwhile, so the handler leaves it alone.`,
  pte_overwritten: ({ frame }, { page }) =>
    say`The handler does not look again, so it overwrites the PTE for ${page}. Frame ${number(frame.pfn)}, which holds ${number(frame.value)}, is lost.`,
  flush_skipped: ({ frame }, { page }) =>
    say`The TLB flush is left out. A CPU that has ${page} in its TLB can still reach frame ${number(frame.pfn)}.`,
} satisfies Partial<Sentences>;
