// What the worker makes of a step: its sentence, and a capture for each picture that is on.

import { isTeaching } from '../../lib/scenario/index.ts';
import type { Actor } from '../../wasm/index.ts';
import { refuseUnfetched } from '../engine/failure.ts';
import { type Needs, Session } from '../engine/session.ts';
import { type Snapshot, standsOf, type Tracepoint } from '../engine/snapshot.ts';
import { FIRST_SENTENCES, narrate } from '../narration/narrate.ts';
import { captureAll, FIRST_CAPTURES, pathOf } from '../views/captures.ts';
import { foldersOf } from '../views/index.ts';

let later: typeof import('./later.ts') | undefined;

/** After this, any step can be taken. */
export async function fetchLater(): Promise<void> {
  later ??= await import('./later.ts').catch(refuseUnfetched);
}

async function prepare({ events, views, settings }: Needs): Promise<void> {
  const ready =
    events.every((it) => it in FIRST_SENTENCES) &&
    foldersOf(views).every((it) => pathOf(it) in FIRST_CAPTURES) &&
    !isTeaching(settings);
  if (!ready) await fetchLater();
}

function lineOf({ event, machine }: Tracepoint, actor: Actor): number | undefined {
  if (!('waiter' in event)) return actor === 'command' ? machine.command()?.line : undefined;
  const party = machine.parties(event.lock.serial).find(({ name }) => name === event.waiter);
  return (party ?? machine.command())?.line || undefined;
}

export function takeSnapshot(tracepoint: Tracepoint): Snapshot {
  const { event, stack, views, pin, machine } = tracepoint;
  const [{ actor, activity, now }, counters] = [machine.summary(), machine.counters()];
  return {
    ...{ event, stack, views, actor, activity, now, counters },
    command: machine.command(),
    line: lineOf(tracepoint, actor),
    pinIsGone: pin !== undefined && !machine.task(pin.pid),
    stands: event.kind === 'race_turn' ? standsOf(tracepoint) : undefined,
    sentence: narrate(tracepoint, later),
    captures: captureAll(tracepoint, later?.captures ?? FIRST_CAPTURES),
  };
}

export const newSession = (): Session => new Session(takeSnapshot, prepare);
