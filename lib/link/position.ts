// A place in a run, named so that it outlives changes to the tracepoints: a command's ordinal, an
// event's name and its occurrence in that command, as in `5:page_fault:2`.

import { count, fail, quote } from '../text/index.ts';
import { commandAt, eventAt, firstStepOf, type Outline } from '../timeline/index.ts';

export interface Position {
  readonly command: number;
  readonly event: string | undefined;
  readonly occurrence: number;
}

export interface StepRange {
  readonly from?: Position | undefined;
  readonly to?: Position | undefined;
}

export function parsePosition(text: string): Position {
  const [, command, event, occurrence = '1'] =
    /^(\d+)(?::(\w+)(?::(\d+))?)?$/.exec(text.trim()) ?? [];
  if (command === undefined) {
    fail(undefined, `expected a position such as 4 or 4:page_fault, not ${quote(text)}`);
  }
  return { command: Number(command), event: event?.toLowerCase(), occurrence: Number(occurrence) };
}

export function positionOf(outline: Outline, step: number): string {
  const command = commandAt(outline, step);
  const earlier = outline.kinds.subarray(firstStepOf(outline, command), step);
  const repeats = earlier.reduce((sum, kind) => sum + Number(kind === outline.kinds[step]), 0);
  return command === 0
    ? '0'
    : `${command}:${eventAt(outline, step)}${repeats ? `:${repeats + 1}` : ''}`;
}

/** An event that is not there gives the command's start, and a command that is not there the run's end. */
export function stepOf(outline: Outline, { command, event, occurrence }: Position): number {
  const last = outline.commandEnds[command];
  if (last === undefined) return outline.kinds.length - 1;
  const first = firstStepOf(outline, command);
  let seen = 0;
  for (let step = first; event && step <= last; step++) {
    if (eventAt(outline, step) === event && ++seen === occurrence) return step;
  }
  return first;
}

/** The first and last steps of a range. A `to` that names no event takes in its whole command. */
export function stepsOf(outline: Outline, { from, to }: StepRange): [first: number, last: number] {
  const commands = outline.commandEnds.length - 1;
  if (from && from.command > commands) {
    fail(
      undefined,
      `from: there is no command ${from.command}; this runs ${count(commands, 'command')}`,
    );
  }
  const first = from ? stepOf(outline, from) : 0;
  const last = to
    ? stepOf(outline, { ...to, event: to.event ?? 'command_end' })
    : outline.kinds.length - 1;
  // A `to` whose event is gone falls back to its command's start, which is no mistake.
  const fellBack =
    to?.event !== undefined && eventAt(outline, last) !== to.event && to.command === from?.command;
  if (last < first && !fellBack) fail(undefined, 'the range of steps ends before it starts');
  return [first, Math.max(first, last)];
}
