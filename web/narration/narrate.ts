// One sentence for each step. The type makes sure that no event is left without one.

import { code, type Phrase } from '../../lib/text/index.ts';
import type { CommandRecord, TraceEvent } from '../../wasm/index.ts';
import type { Picture } from '../engine/picture.ts';
import { AREA_SENTENCES } from './areas.ts';
import { CALL_SENTENCES } from './calls.ts';
import type { Context, Sentences } from './context.ts';
import { FAULT_SENTENCES } from './faults.ts';
import { LOCK_SENTENCES } from './locks.ts';
import { outcome } from './outcome.ts';
import { OWNER_SENTENCES } from './owners.ts';
import { PAGING_SENTENCES } from './paging.ts';
import { RECLAIM_SENTENCES } from './reclaim.ts';
import { REPLAY_SENTENCES } from './replays.ts';
import { RMAP_SENTENCES } from './rmap.ts';

const SENTENCES: Sentences = {
  ...AREA_SENTENCES,
  ...CALL_SENTENCES,
  ...FAULT_SENTENCES,
  ...LOCK_SENTENCES,
  ...OWNER_SENTENCES,
  ...PAGING_SENTENCES,
  ...RECLAIM_SENTENCES,
  ...REPLAY_SENTENCES,
  ...RMAP_SENTENCES,
  command_end: (_, context) => outcome(context),
};

/** The core knows only processes, so a thread's own name comes from its line. */
function asThread({ event, command, actor }: Picture): TraceEvent {
  const ours = actor === 'command' && 'task' in event && event.task.pid === command?.pid;
  return ours ? { ...event, task: { ...event.task, name: command.process } } : event;
}

export function narrate(picture: Picture): Phrase {
  const { names } = picture;
  const event = asThread(picture);
  const sentence = SENTENCES[event.kind] as (event: TraceEvent, context: Context) => Phrase;
  // Only the boot comes before the first command, and its sentence asks for none.
  const command = picture.command as CommandRecord;
  return sentence(event, { picture, command, page: code(names.page), area: code(names.vma) });
}
