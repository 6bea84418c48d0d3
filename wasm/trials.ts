// Replays that only count misses, of the references that a machine was last given.
import type { Core } from './core.ts';
import { POLICY_ID, type PolicyId } from './generated/abi.ts';

/**
 * Takes the references from one place up to another, and returns their misses. Each stretch must
 * follow the last, and a machine can have only one trial at a time.
 */
export type Stretch = (from: number, to: number) => number;

export function textbookTrial(core: Core, id: PolicyId, frames: number, seed: number): Stretch {
  const policy = core.call((it) => it.begin_trial(POLICY_ID[id], frames, seed));
  return (from, to) => core.call((it) => it.continue_trial(policy, from, to));
}

export function linuxTrial(core: Core, frames: number, mapped: boolean, is61: boolean): Stretch {
  const lists = core.call((it) => it.begin_two_lists(frames, Number(mapped), Number(is61)));
  return (from, to) => core.call((it) => it.continue_two_lists(lists, from, to));
}

export interface LruTrial {
  take(from: number, to: number): void;
  /** The misses with 1 frame, with 2, and so on up to one for each page. */
  end(pages: number): Uint32Array;
}

export function lruTrial(core: Core): LruTrial {
  const tree = core.call((it) => it.begin_distances());
  return {
    take: (from, to) => core.call((it) => it.continue_distances(tree, from, to)),
    end: (pages) => core.words((it) => it.end_distances(tree), pages),
  };
}
