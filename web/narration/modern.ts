// The sentences for what only Linux 6.1's reclaim has: shadow entries, and the flusher.
import { count, duration, number, say, who } from '../../lib/text/index.ts';
import type { FlushReason } from '../../wasm/index.ts';
import type { Sentences } from './context.ts';
import { named } from './reclaim.ts';

const WAKES_BECAUSE: Record<FlushReason, string> = {
  background: 'That is over a tenth of the memory that could be dirty',
  periodic: 'Some have been dirty for 30 seconds',
  vmscan: 'Reclaim has met some that it cannot evict yet',
};

export const MODERN_SENTENCES = {
  shadow_left: ({ frame }, context) =>
    say`${named(frame, context)} leaves a shadow entry behind. Its refault distance will grow by one with each later eviction or activation.`,
  refault({ frame, distance, room, activated }, context) {
    const lists =
      frame.file && context.machine.zone().swapSlots === 0
        ? 'active list has'
        : 'lists that could give way have';
    const verdict = activated
      ? 'With their places it would have stayed, so it will start active'
      : 'Even their places would have been too few, so it will start inactive';
    return say`${named(frame, context)} is back: a refault, at a distance of ${number(distance)}. The ${lists} ${count(room, 'page')}. ${verdict}.`;
  },
  flusher_wake: ({ dirty, reason }) =>
    say`The page cache has ${count(dirty, 'dirty page')}. ${WAKES_BECAUSE[reason]}, so the flusher wakes to save them.`,
  pte_cleaned: ({ task }, { page }) =>
    say`The flusher makes ${who(task)}'s PTE for ${page} read-only, so that a later write will fault and mark the page dirty again.`,
  page_flushed: ({ frame }, context) =>
    say`${named(frame, context)} is dirty, so the flusher starts to write it to its file. It stays in RAM.`,
  dirty_pause: ({ task, dirty, ns }) =>
    say`With ${count(dirty, 'page')} still to be saved, ${who(task)} is making pages dirty faster than the disk can take them. It must pause for up to ${duration(ns)}.`,
} satisfies Partial<Sentences>;
