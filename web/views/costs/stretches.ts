// The stretches between `sample` lines that a picture has room for.
import { type Stretch, stretchesOf } from '../../../lib/timeline/index.ts';
import type { Run } from '../../engine/engine.ts';
import type { Snapshot } from '../../engine/snapshot.ts';
import type { StepRange } from '../../stage/picture.ts';

export const stretchKey = ({ command }: Stretch): string => `stretch:${command}`;

/** The last few that end by the figure's last step, and how many of them have ended by now. */
export function stretchesIn(
  { outline }: Run,
  [, last]: StepRange,
  { now }: Snapshot,
  room: number,
): { all: Stretch[]; past: Stretch[] } {
  const all = stretchesOf(outline.samples)
    .filter(({ command }) => (outline.commandEnds[command] ?? 0) <= last)
    .slice(-room);
  return { all, past: all.filter((it) => it.now <= now) };
}
