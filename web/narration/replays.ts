// The sentences for replaying page references.

import { POLICY_NAMES } from '../../lib/scenario/index.ts';
import { count, listOf, type Phrase, say } from '../../lib/text/index.ts';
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
  return promoted ? ', and its second use, which moves it to the active list' : '';
}

function whyClockStopped(replay: Replay, at: number): string {
  const { columns } = replay;
  if (isMarked(replay, at - 1, columns[at]?.slot ?? 0))
    return 'where the hand began: every bit was set, so it went all the way round and cleared them all';
  const spared = Array.from({ length: replay.frames }, (_, slot) => slot)
    .filter((slot) => isMarked(replay, at - 1, slot) && !isMarked(replay, at, slot))
    .map((slot) => `page ${columns.findLast((it, index) => index < at && it.slot === slot)?.page}`);
  if (spared.length === 0) return 'which is under the hand, with its bit clear';
  const who = spared.length > 2 ? `${spared.length} pages` : listOf(spared, 'and');
  return `whose bit is clear. On its way there, the hand gave ${who} a second chance`;
}

function whyEvicted(replay: Replay, at: number, victim: number): string {
  const { policy, columns } = replay;
  if (policy === 'clock') return whyClockStopped(replay, at);
  const next = columns.findIndex(({ page }, index) => index > at && page === victim);
  const last = columns.findLastIndex(({ page }, index) => index < at && page === victim);
  return {
    fifo: 'which came in first',
    lru: `which has waited longest: its last use was ${count(at - last, 'reference')} ago`,
    opt:
      next < 0
        ? 'which is never used again'
        : `whose next use, ${count(next - at, 'reference')} from now, is furthest in the future`,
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
