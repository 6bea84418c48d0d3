// One sentence for each step.

import { isTeaching } from '../../lib/scenario/index.ts';
import { code, type Phrase } from '../../lib/text/index.ts';
import { commandAddress, commandPageName, pageName, vmaName } from '../../lib/timeline/index.ts';
import type { CommandRecord, TraceEvent } from '../../wasm/index.ts';
import { isAccess, type MachineView } from '../../wasm/index.ts';
import type { Tracepoint } from '../engine/snapshot.ts';
import { CALL_SENTENCES } from './calls.ts';
import type { Context, Sentences } from './context.ts';
import { FAULT_SENTENCES } from './faults.ts';
import type { LATER_SENTENCES } from './later.ts';
import { outcome } from './outcome.ts';
import type { BARE_SENTENCES } from './teaching.ts';

/** Those that the first lessons need. The rest are fetched later. */
export const FIRST_SENTENCES = {
  ...CALL_SENTENCES,
  ...FAULT_SENTENCES,
  command_end: (_, context) => outcome(context),
} satisfies Partial<Sentences>;

export interface LaterSentences {
  readonly sentences: typeof LATER_SENTENCES;
  /** In place of the others, on a teaching machine. */
  readonly bare: typeof BARE_SENTENCES;
}

/** Its type makes sure that no event is left without a sentence. */
const FIRST: Partial<Sentences> & Omit<Sentences, keyof LaterSentences['sentences']> =
  FIRST_SENTENCES;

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

export function narrate(tracepoint: Tracepoint, later: LaterSentences | undefined): Phrase {
  const { event, machine } = tracepoint;
  const own = isTeaching(tracepoint.settings) ? later?.bare[event.kind] : undefined;
  const rest: Partial<Sentences> | undefined = later?.sentences;
  const sentence = (own ?? rest?.[event.kind] ?? FIRST[event.kind]) as (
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
