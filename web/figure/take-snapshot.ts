// What the worker makes of a step: its sentence, and a capture for each picture that is on.

import { Session } from '../engine/session.ts';
import type { Snapshot, Tracepoint } from '../engine/snapshot.ts';
import { narrate } from '../narration/narrate.ts';
import { captureAll } from '../views/captures.ts';

export function takeSnapshot(tracepoint: Tracepoint): Snapshot {
  const { event, stack, views, pin, machine } = tracepoint;
  const { actor, activity, now, counters } = machine.summary();
  return {
    ...{ event, stack, views, actor, activity, now, counters },
    command: machine.command(),
    pinIsGone: pin !== undefined && !machine.task(pin.pid),
    sentence: narrate(tracepoint),
    captures: captureAll(tracepoint),
  };
}

export const newSession = (): Session => new Session(takeSnapshot);
