// What the two machines of a side-by-side figure are called, and what is said of them.

import { formatSetting, SETTING_NAMES } from '../../lib/scenario/index.ts';
import { type Phrase, plainText, say } from '../../lib/text/index.ts';
import type { Run } from '../engine/engine.ts';
import type { Snapshot } from '../engine/snapshot.ts';

/** Lessons say "left" and "right", so the names do too, even where a phone stacks the machines. */
const SIDES = ['Left', 'Right'];

/** Each machine's side, and its title or else the settings in which it differs. */
export function sideNames({ settings, twin }: Run, titles?: readonly string[]): string[] {
  if (!twin) return [];
  if (titles) return titles.map((title, side) => `${SIDES[side]}: ${title}`);
  const differing = SETTING_NAMES.filter((name) => settings[name] !== twin.settings[name]);
  return [settings, twin.settings].map((own, side) => {
    const words = differing.map(
      (key) => `${key === 'arch' ? '' : `${key} `}${formatSetting(key, own[key])}`,
    );
    return `${SIDES[side]}: ${words.join(', ') || 'the same settings'}`;
  });
}

/** One sentence; or side by side, one for each machine. */
export function sentencesOf(left: Snapshot, right: Snapshot | undefined): Phrase[] {
  if (!right) return [left.sentence];
  const alike = plainText(left.sentence) === plainText(right.sentence);
  if (alike && !left.waiting && !right.waiting) return [say`On both: ${left.sentence}`];
  return [left, right].map(
    (it, side) =>
      say`${SIDES[side] ?? ''}: ${it.waiting ? 'Nothing happens in this step.' : it.sentence}`,
  );
}
