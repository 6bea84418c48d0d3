// What the worker makes of a step: its sentence, and a capture for each picture that is on.

import type { Actor } from '../../wasm/index.ts';
import { Session } from '../engine/session.ts';
import { type Snapshot, standsOf, type Tracepoint } from '../engine/snapshot.ts';
import { narrate } from '../narration/narrate.ts';
import { captureAll } from '../views/captures.ts';

function lineOf({ event, machine }: Tracepoint, actor: Actor): number | undefined {
  if (!('waiter' in event)) return actor === 'command' ? machine.command()?.line : undefined;
  const party = machine.parties(event.lock.serial).find(({ name }) => name === event.waiter);
  return (party ?? machine.command())?.line || undefined;
}

export function takeSnapshot(tracepoint: Tracepoint): Snapshot {
  const { event, stack, views, pin, machine } = tracepoint;
  const { actor, activity, now, counters } = machine.summary();
  return {
    ...{ event, stack, views, actor, activity, now, counters },
    command: machine.command(),
    line: lineOf(tracepoint, actor),
    pinIsGone: pin !== undefined && !machine.task(pin.pid),
    stands: event.kind === 'race_turn' ? standsOf(tracepoint) : undefined,
    sentence: narrate(tracepoint),
    captures: captureAll(tracepoint),
  };
}

export const newSession = (): Session => new Session(takeSnapshot);
