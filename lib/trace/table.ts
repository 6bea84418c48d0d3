// The textbook's table of frames, from what the core noted at each reference.
import type { Replay } from '../../wasm/index.ts';
import { POLICY_NAMES } from '../scenario/index.ts';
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

/** What a mark means, for the policies that have one. */
export const markOf = ({ policy }: Replay): string | undefined =>
  policy === 'clock' ? 'bit set' : policy === 'linux' ? 'on the active list' : undefined;

export const titleOf = ({ policy, frames, mapped }: Replay): string =>
  `${POLICY_NAMES[policy]}${mapped ? ', mapped,' : ''} with ${count(frames, 'frame')}`;

/** The latest replay, after the one before if that had the same references. */
export function comparable(replays: readonly Replay[]): Replay[] {
  const stringOf = (replay: Replay | undefined): string =>
    `${replay?.count}:${replay?.columns.map(({ page }) => page)}`;
  return replays.filter((it) => stringOf(it) === stringOf(replays.at(-1)));
}
