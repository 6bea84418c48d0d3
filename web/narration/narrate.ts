// One sentence for each step. The type makes sure that no event is left without one.

import { isTeaching } from '../../lib/scenario/index.ts';
import { code, type Phrase } from '../../lib/text/index.ts';
import { commandAddress, commandPageName, pageName, vmaName } from '../../lib/timeline/index.ts';
import type { CommandRecord, TraceEvent } from '../../wasm/index.ts';
import { isAccess, type MachineView } from '../../wasm/index.ts';
import type { Tracepoint } from '../engine/snapshot.ts';
import { AREA_SENTENCES } from './areas.ts';
import { CALL_SENTENCES } from './calls.ts';
import type { Context, Sentences } from './context.ts';
import { FAULT_SENTENCES } from './faults.ts';
import { LIMIT_SENTENCES } from './limits.ts';
import { LOCK_SENTENCES } from './locks.ts';
import { MODERN_SENTENCES } from './modern.ts';
import { outcome } from './outcome.ts';
import { OWNER_SENTENCES } from './owners.ts';
import { PAGING_SENTENCES } from './paging.ts';
import { RECLAIM_SENTENCES } from './reclaim.ts';
import { REPLAY_SENTENCES } from './replays.ts';
import { RMAP_SENTENCES } from './rmap.ts';
import { BARE_SENTENCES, TEACHING_SENTENCES } from './teaching.ts';

const SENTENCES: Sentences = {
  ...AREA_SENTENCES,
  ...CALL_SENTENCES,
  ...FAULT_SENTENCES,
  ...LIMIT_SENTENCES,
  ...LOCK_SENTENCES,
  ...MODERN_SENTENCES,
  ...OWNER_SENTENCES,
  ...PAGING_SENTENCES,
  ...RECLAIM_SENTENCES,
  ...REPLAY_SENTENCES,
  ...RMAP_SENTENCES,
  ...TEACHING_SENTENCES,
  command_end: (_, context) => outcome(context),
};

/** The core knows only processes, so a thread's own name comes from its line. */
function asThread(event: TraceEvent, machine: MachineView, command: CommandRecord): TraceEvent {
  const ours =
    'task' in event && machine.summary().actor === 'command' && event.task.pid === command.pid;
  return ours ? { ...event, task: { ...event.task, name: command.process } } : event;
}

function pageOf(event: TraceEvent, machine: MachineView, command: CommandRecord): string {
  if (!('address' in event)) return '';
  // Reclaim may come upon any process's page in the middle of another's access.
  const own =
    isAccess(command) &&
    command.pid === event.task.pid &&
    commandAddress(command) === event.address;
  return own
    ? commandPageName(machine, command, event.address)
    : pageName(machine, event.task.pid, event.address);
}

export function narrate(tracepoint: Tracepoint): Phrase {
  const { event, machine } = tracepoint;
  const own = isTeaching(tracepoint.settings) ? BARE_SENTENCES[event.kind] : undefined;
  const sentence = (own ?? SENTENCES[event.kind]) as (
    event: TraceEvent,
    context: Context,
  ) => Phrase;
  // Only the boot comes before the first command, and its sentence asks for none.
  const command = machine.command() as CommandRecord;
  return sentence(asThread(event, machine, command), {
    ...tracepoint,
    command,
    page: code(pageOf(event, machine, command)),
    area: code('vma' in event ? vmaName(machine, event.vma) : ''),
  });
}
