// What a run's steps are, without their contents: enough to find one's way among them.
import { EVENT_NAMES } from '../../wasm/index.ts';
import type { Problem } from '../text/index.ts';
import type { Lanes } from './lanes.ts';
import type { Sample } from './samples.ts';

export type EventName = (typeof EVENT_NAMES)[number];

/** Step 0 is the boot. Commands count from 1 in the order that they ran, leaving out `expect`. */
export interface Outline {
  /** Each step's event, as a place in EVENT_NAMES. */
  readonly kinds: Uint8Array;
  /** Each command's last step, and its line. Place 0 stands for the boot. */
  readonly commandEnds: Uint32Array;
  readonly commandLines: Uint32Array;
  readonly lanes: Lanes;
  readonly samples: readonly Sample[];
  /** The `expect` lines that did not hold. */
  readonly unmet: readonly Problem[];
  /** What is allowed, but probably not meant. */
  readonly warnings: readonly Problem[];
  /** What ended the run before its last line, if anything did. */
  readonly mistake: Problem | undefined;
}

export function eventAt({ kinds }: Outline, step: number): EventName {
  return EVENT_NAMES[kinds[step] ?? 0] ?? 'boot';
}

/** The first place in a rising list that holds `value` or more; its length if there is none. */
export function lowerBound(list: ArrayLike<number>, value: number): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((list[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function commandAt({ commandEnds }: Outline, step: number): number {
  return lowerBound(commandEnds, step);
}

export function firstStepOf({ commandEnds }: Outline, command: number): number {
  return (commandEnds[command - 1] ?? -1) + 1;
}

/** A range of steps may begin or end among the hidden steps of a command. */
export function wholeCommands(
  outline: Outline,
  [first, last]: readonly [number, number],
): [first: number, last: number] {
  return [
    firstStepOf(outline, commandAt(outline, first)),
    firstStepOf(outline, commandAt(outline, last + 1)) - 1,
  ];
}
