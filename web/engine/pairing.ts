// Two runs of one scenario as one run: steps that both take are taken together, and where only one
// has something to do, the other waits.

import { bySide, number, onSide, type Problem } from '../../lib/text/index.ts';
import {
  type EventName,
  firstStepOf,
  lowerBound,
  type Outline,
  renumber,
} from '../../lib/timeline/index.ts';
import { EVENT_NAMES } from '../../wasm/index.ts';
import type { Run } from './engine.ts';

/** Matching takes time and memory in the product of two commands' steps. Past this they take turns. */
const MAX_MATCHING = 250_000;
const KINDS = 256;
/** Pairing is done on the page's own thread. */
const MAX_STEPS = 1_000_000;

/** Designs have their own events for what is the same step, such as one visit of a walk. */
const SAME_STEP: Partial<Record<EventName, EventName>> = {
  rmap_probe: 'rmap_visit',
  lock_wait: 'lock_taken',
  rmap_skip: 'rmap_visit',
  linear_start: 'gap_highest',
  gap_enter: 'linear_blocked',
  gap_skip: 'linear_blocked',
  gap_try: 'linear_blocked',
};
const MATCHED_AS = EVENT_NAMES.map((name) => EVENT_NAMES.indexOf(SAME_STEP[name] ?? name));

export interface Pairing {
  readonly outline: Outline;
  /** For each joint step, the step that each run is at. */
  readonly places: readonly [readonly number[], readonly number[]];
}

/** A command's events, with a walk's levels told apart so that one walk is never matched with two. */
function tokensOf(outline: Outline, command: number): number[] {
  const kinds = outline.kinds
    .subarray(firstStepOf(outline, command), (outline.commandEnds[command] ?? 0) + 1)
    .map((kind) => MATCHED_AS[kind] ?? kind);
  let repeats = 0;
  return Array.from(kinds, (kind, index) => {
    repeats = kind === kinds[index - 1] ? repeats + 1 : 0;
    return kind + KINDS * repeats;
  });
}

/** The length of the longest common subsequence of each two tails. */
function commonTails(a: readonly number[], b: readonly number[]): (i: number, j: number) => number {
  const fits = a.length * b.length <= MAX_MATCHING;
  const table = new Uint32Array(fits ? (a.length + 1) * (b.length + 1) : 0);
  const at = (i: number, j: number): number => table[i * (b.length + 1) + j] ?? 0;
  for (let i = a.length - 1; fits && i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      table[i * (b.length + 1) + j] =
        a[i] === b[j] ? at(i + 1, j + 1) + 1 : Math.max(at(i + 1, j), at(i, j + 1));
    }
  }
  return at;
}

/** The `expect` lines are written for one machine: the left, unless `swapped`. */
export function pairOutlines(left: Outline, right: Outline, swapped = false): Pairing {
  const places: [number[], number[]] = [[], []];
  const kinds: number[] = [];
  const commandEnds: number[] = [];
  const within = ({ commandEnds }: Outline): number => lowerBound(commandEnds, MAX_STEPS);
  const commands = Math.min(within(left), within(right));
  const cut = commands < Math.min(left.commandEnds.length, right.commandEnds.length);
  const limit = {
    message: `side by side is limited to ${number(MAX_STEPS)} steps, so the run stops early`,
  };
  for (let command = 0; command < commands; command++) {
    const [startA, startB] = [firstStepOf(left, command), firstStepOf(right, command)];
    const [a, b] = [tokensOf(left, command), tokensOf(right, command)];
    const common = commonTails(a, b);
    for (let i = 0, j = 0; i < a.length || j < b.length; ) {
      // Neither takes its last step, the command's end, before the other does.
      const [endA, endB] = [i === a.length - 1, j === b.length - 1];
      const differ = a[i] !== b[j];
      const onlyA = differ && !endA && (endB || common(i + 1, j) >= common(i, j + 1));
      const onlyB = differ && !onlyA;
      kinds.push((onlyB ? right.kinds[startB + j] : left.kinds[startA + i]) ?? 0);
      if (!onlyB) i++;
      if (!onlyA) j++;
      places[0].push(startA + i - 1);
      places[1].push(startB + j - 1);
    }
    commandEnds.push(kinds.length - 1);
  }
  const outline = {
    ...left,
    kinds: Uint8Array.from(kinds),
    commandEnds: Uint32Array.from(commandEnds),
    commandLines: left.commandLines.slice(0, commands),
    unmet: swapped
      ? onSide('right', right.unmet, left.unmet)
      : onSide('left', left.unmet, right.unmet),
    mistake: cut ? limit : bySide(mistakesOf(left), mistakesOf(right))[0],
  };
  return { outline, places };
}

const mistakesOf = ({ mistake }: Outline): Problem[] => (mistake ? [mistake] : []);

function side(run: Run, outline: Outline, places: readonly number[]): Run {
  return {
    ...run,
    outline: {
      ...outline,
      samples: run.outline.samples,
      lanes: renumber(run.outline.lanes, (step) => lowerBound(places, step)),
    },
    async snapshots(steps, request) {
      const own = [...new Set(steps.map((step) => places[step] ?? 0))];
      const snapshots = await run.snapshots(own, request);
      return steps.flatMap((step) => {
        const snapshot = snapshots[own.indexOf(places[step] ?? 0)];
        return snapshot ? [{ ...snapshot, waiting: places[step] === places[step - 1] }] : [];
      });
    },
  };
}

export function pairRuns(main: Run, compared: Run, swapped: boolean): Run {
  const [left, right] = swapped ? [compared, main] : [main, compared];
  const { outline, places } = pairOutlines(left.outline, right.outline, swapped);
  return { ...side(left, outline, places[0]), twin: side(right, outline, places[1]) };
}
