import type { Snapshot } from '../../engine/snapshot.ts';

/**
 * The scenario line that a step belongs to. The outline knows only which line ends next, and
 * inside `parallel` that may be another process's. Nothing for a step that is no line's own.
 */
export function lineOf(snapshot: Snapshot, twin: Snapshot | undefined): number | undefined {
  const { actor, command, event } = snapshot.waiting && twin ? twin : snapshot;
  const own = actor === 'command' && (!('waiter' in event) || event.waiter === command?.process);
  return own ? command?.line : undefined;
}
