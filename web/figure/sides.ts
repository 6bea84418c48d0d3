// What the two machines of a side-by-side figure are called, and what is said of them.

import { titleBeside } from '../../lib/scenario/index.ts';
import { type Phrase, plainText, say } from '../../lib/text/index.ts';
import type { Run } from '../engine/engine.ts';
import type { Snapshot } from '../engine/snapshot.ts';

export const SIDES = ['Left', 'Right'];

export function sideNames(run: Run, titles?: readonly string[]): readonly string[] {
  const { settings, twin } = run;
  if (!twin) return [];
  return titles ?? [titleBeside(run, twin.settings), titleBeside(twin, settings)];
}

/** One sentence; or side by side, one for each machine that does something. */
export function sentencesOf(left: Snapshot, right: Snapshot | undefined): Phrase[] {
  if (!right) return [left.sentence];
  const alike = plainText(left.sentence) === plainText(right.sentence);
  if (alike && !left.waiting && !right.waiting) return [say`On both: ${left.sentence}`];
  return [left, right].map((it) => (it.waiting ? [] : it.sentence));
}

/** For those who cannot see under which picture each stands. */
export function inWords(phrases: readonly Phrase[]): string {
  const prefix = (side: number): string => (phrases.length > 1 ? `${SIDES[side]}: ` : '');
  return phrases
    .flatMap((it, side) => (it.length > 0 ? prefix(side) + plainText(it) : []))
    .join(' ');
}
