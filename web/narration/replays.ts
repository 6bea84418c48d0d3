// The sentences for replaying page references.

import { policyName } from '../../lib/scenario/index.ts';
import { count, listOf, type Phrase, say } from '../../lib/text/index.ts';
import { isMarked, titleOf, victimAt, workingSetAt } from '../../lib/trace/index.ts';
import type { Replay } from '../../wasm/index.ts';
import type { Sentences } from './context.ts';

/** Before that reference, and since its last miss. */
function usesOf({ columns }: Replay, at: number, page: number | undefined): string {
  const own = columns.slice(0, at).filter((it) => it.page === page);
  return count(own.length - own.findLastIndex(({ hit }) => !hit), 'use');
}

function afterHit(replay: Replay, at: number): string {
  const slot = replay.columns[at]?.slot ?? 0;
  const { policy, columns } = replay;
  if (policy === 'fifo' || policy === 'lifo')
    return `, which does not change ${policyName(policy)}'s order`;
  if (policy === 'lru' || policy === 'mru') return ', which makes it the most recently used';
  if (policy === 'clock' || policy === 'second_chance') return ', which sets its bit';
  if (policy === 'lfu')
    return `, which makes ${usesOf(replay, at + 1, columns[at]?.page)} since it came in`;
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
  if (policy === 'clock' || policy === 'second_chance') return whyClockStopped(replay, at);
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
    mru: 'which was used last',
    lifo: 'which came in last',
    lfu: `which has had only ${usesOf(replay, at, victim)} since it came in. In a tie, the page idle longest goes`,
    random: 'which chance has picked',
    working_set: 'which has left the window',
  }[policy];
}

function windowMoves(replay: Replay, at: number): Phrase {
  const [before, after] = [workingSetAt(replay, at - 1), workingSetAt(replay, at)];
  const { page, hit } = replay.columns[at] ?? {};
  const gone = before.find((it) => !after.includes(it));
  const leaves = `, and page ${gone} leaves it, unused for ${count(replay.frames, 'reference')}`;
  return say`Page ${page ?? 0} ${hit ? 'is in the working set already' : 'joins the working set'}${gone === undefined ? '' : leaves}. The set now has ${count(after.length, 'page')}.`;
}

export function replayOutcome(replays: readonly Replay[]): Phrase {
  const replay = replays.at(-1);
  if (!replay) return say`Nothing was replayed.`;
  return say`${titleOf(replay)} had ${count(replay.misses, 'miss', 'misses')} in ${count(replay.count, 'reference')}.`;
}

export const REPLAY_SENTENCES = {
  replay(_, { machine }) {
    const replay = machine.replays().at(-1);
    return say`${replay ? titleOf(replay) : 'The replay'} begins, and ${replay?.policy === 'working_set' ? 'the set' : 'every frame'} is empty.`;
  },
  reference({ page, hit }, { machine }) {
    const replay = machine.replays().at(-1);
    if (!replay?.columns.length) return say`Page ${page} is a ${hit ? 'hit' : 'miss'}.`;
    const at = replay.done - 1;
    if (replay.policy === 'working_set') return windowMoves(replay, at);
    if (hit) return say`Page ${page} is in a frame already: a hit${afterHit(replay, at)}.`;
    const victim = victimAt(replay, at);
    if (victim === undefined) return say`Page ${page} is a miss, and takes an empty frame.`;
    const policy = policyName(replay.policy).replace(/^(The|Second|Random)/, (it) =>
      it.toLowerCase(),
    );
    return say`Page ${page} is a miss, so ${policy} evicts page ${victim}, ${whyEvicted(replay, at, victim)}.`;
  },
} satisfies Partial<Sentences>;
