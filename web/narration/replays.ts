// The sentences for replaying page references.

import { POLICY_NAMES } from '../../lib/scenario/index.ts';
import { count, type Phrase, say } from '../../lib/text/index.ts';
import { isMarked, titleOf, victimAt } from '../../lib/trace/index.ts';
import type { Replay } from '../../wasm/index.ts';
import type { Sentences } from './context.ts';

function afterHit(replay: Replay, at: number): string {
  const slot = replay.columns[at]?.slot ?? 0;
  if (replay.policy === 'fifo') return ", which does not change FIFO's order";
  if (replay.policy === 'lru') return ', which makes it the most recently used';
  if (replay.policy === 'clock') return ', which sets its bit';
  const promoted =
    replay.policy === 'linux' && isMarked(replay, at, slot) && !isMarked(replay, at - 1, slot);
  return promoted ? ', and its second use, which activates it to the active list' : '';
}

function whyEvicted({ policy, columns }: Replay, at: number, victim: number): string {
  const next = columns.findIndex(({ page }, index) => index > at && page === victim);
  const last = columns.findLastIndex(({ page }, index) => index < at && page === victim);
  return {
    fifo: 'which came in first',
    lru: `which has waited longest: its last use was ${count(at - last, 'reference')} ago`,
    clock: 'where the hand stops after clearing each set bit on its way',
    opt:
      next < 0
        ? 'which is never used again'
        : `whose next use, ${count(next - at, 'reference')} from now, is the latest`,
    linux: 'from the tail of the inactive list',
  }[policy];
}

export function replayOutcome(replays: readonly Replay[]): Phrase {
  const replay = replays.at(-1);
  if (!replay) return say`Nothing was replayed.`;
  return say`${titleOf(replay)} had ${count(replay.misses, 'miss', 'misses')} in ${count(replay.count, 'reference')}.`;
}

export const REPLAY_SENTENCES = {
  replay(_, { machine }) {
    const replay = machine.replays().at(-1);
    return say`${replay ? titleOf(replay) : 'The replay'} begins, and every frame is empty.`;
  },
  reference({ page, hit }, { machine }) {
    const replay = machine.replays().at(-1);
    if (!replay?.columns.length) return say`Page ${page} is a ${hit ? 'hit' : 'miss'}.`;
    const at = replay.done - 1;
    if (hit) return say`Page ${page} is in a frame already: a hit${afterHit(replay, at)}.`;
    const victim = victimAt(replay, at);
    if (victim === undefined) return say`Page ${page} is a miss, and takes an empty frame.`;
    const policy = POLICY_NAMES[replay.policy].replace('The', 'the');
    return say`Page ${page} is a miss, so ${policy} evicts page ${victim}, ${whyEvicted(replay, at, victim)}.`;
  },
} satisfies Partial<Sentences>;
