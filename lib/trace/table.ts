// The textbook's table of frames, from what the core noted at each reference.
import type { Replay } from '../../wasm/index.ts';
import { policyName } from '../scenario/index.ts';
import { count } from '../text/index.ts';

/** After each reference so far, the page in each frame. */
export function contentsOf({ frames, done, columns }: Replay): (number | undefined)[][] {
  const pages = new Array<number | undefined>(columns.length > 0 ? frames : 0).fill(undefined);
  return columns.slice(0, done).map(({ slot, page }) => {
    pages[slot] = page;
    return [...pages];
  });
}

/** The page that a reference, counted from 0, evicted. */
export function victimAt(replay: Replay, at: number): number | undefined {
  const column = replay.columns[at];
  return column && !column.hit ? contentsOf(replay)[at - 1]?.[column.slot] : undefined;
}

export const isMarked = ({ columns }: Replay, at: number, slot: number): boolean =>
  Boolean(((columns[at]?.marks ?? 0) >> slot) & 1);

/** The pages of a `working-set` replay after a reference, the lowest first. */
export const workingSetAt = (replay: Replay, at: number): number[] =>
  (contentsOf(replay)[at] ?? [])
    .flatMap((page, slot) => (page !== undefined && isMarked(replay, at, slot) ? page : []))
    .sort((a, b) => a - b);

type Words = Partial<Record<Replay['policy'], string>>;

const MARKS: Words = {
  clock: 'bit set',
  second_chance: 'bit set',
  linux: 'on the active list',
  working_set: 'in the working set',
};
const HANDS: Words = { fifo: 'next to go', clock: 'hand', second_chance: 'hand' };

/** What a mark means, and what the hand points at, for the policies that have them. */
export const markOf = ({ policy }: Replay): string | undefined => MARKS[policy];
export const handOf = ({ policy }: Replay): string | undefined => HANDS[policy];

export const titleOf = ({ policy, frames, mapped }: Replay): string =>
  `${policyName(policy)}${mapped ? ', mapped,' : ''} with ${policy === 'working_set' ? `a window of ${frames}` : count(frames, 'frame')}`;

/** The latest replay, after the one before if that had the same references. */
export function comparable(replays: readonly Replay[]): Replay[] {
  const stringOf = (replay: Replay | undefined): string =>
    `${replay?.count}:${replay?.columns.map(({ page }) => page)}`;
  return replays.filter((it) => stringOf(it) === stringOf(replays.at(-1)));
}
