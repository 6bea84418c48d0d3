// Where the player goes when the scenario has changed.
import { firstStepOf } from '../../../lib/timeline/index.ts';
import type { Run } from '../../engine/engine.ts';

/** The first step of the first line that differs, so that stepping on shows what the edit does. */
export function firstChangedStep(before: string, { text, outline }: Run): number {
  const old = before.split('\n');
  const unchanged = text.split('\n').findIndex((line, index) => line !== old[index]);
  const command = unchanged < 0 ? -1 : outline.commandLines.findIndex((line) => line > unchanged);
  return command < 0 ? outline.kinds.length - 1 : firstStepOf(outline, command);
}
