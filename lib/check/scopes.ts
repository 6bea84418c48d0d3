// Some commands of a run, as an object to ask about: their events, and the machine at their end.
import { EVENT_NAMES, givesAddress, isAtByte } from '../../wasm/index.ts';
import type { Part } from '../lesson/index.ts';
import { fail } from '../text/index.ts';
import type { Timeline } from '../timeline/index.ts';
import { firstStepOf, type Outline, stretchesOf } from '../timeline/index.ts';
import {
  type Fields,
  fieldsOf,
  type Look,
  machineFields,
  once,
  processFields,
  queryObject,
} from './objects.ts';
import { type QueryObject, spend } from './query.ts';

export interface Traced {
  readonly timeline: Timeline;
  readonly outline: Outline;
  /** A student chose its names, so none of them may hide a counter or an event. */
  readonly untrusted?: boolean;
}

/** What a replay counts as, against the limit on a question's steps. */
const REPLAY_STEPS = 25;

const lookAt =
  ({ timeline }: Traced, step: number): Look =>
  <T>(question: Parameters<Look>[0]) => {
    spend(REPLAY_STEPS);
    return timeline.capture([step], (_, machine) => question(machine))[0] as T;
  };

function fieldsAt(run: Traced, step: number, events: Fields = {}): Fields {
  const look = lookAt(run, step);
  const own = { ...events, ...machineFields(look, run.timeline.settings) };
  return run.untrusted ? { ...processFields(look), ...own } : { ...own, ...processFields(look) };
}

const machineAt = (run: Traced, step: number): QueryObject =>
  queryObject('the machine', () => fieldsAt(run, step));

/** Counting them needs no replay, and one replay serves all their fields. */
function eventsOf(run: Traced, kind: number, first: number, last: number): QueryObject[] {
  const steps: number[] = [];
  for (let step = first; step <= last; step++)
    if (run.outline.kinds[step] === kind) steps.push(step);
  const events = once(() =>
    run.timeline.capture(steps, ({ event }, machine) => ({
      ...event,
      actor: machine.summary().actor,
    })),
  );
  return steps.map((step, index) =>
    queryObject(`a ${EVENT_NAMES[kind]}`, () => ({
      ...fieldsOf({ ...events()[index], step }, lookAt(run, step)),
      machine: () => machineAt(run, step),
    })),
  );
}

function command(run: Traced, number: number): QueryObject {
  return queryObject('a command', () => {
    const look = lookAt(run, run.outline.commandEnds[number] ?? 0);
    const record = look((machine) => machine.command());
    const placed = record && givesAddress(record);
    const result = { ...record, ...(placed && { address: record.nameStart }) };
    const unreached = record &&
      (record.status !== 'ok' || !isAtByte(record)) && {
        physical: () =>
          fail(
            undefined,
            record.status === 'ok'
              ? 'only an access at a byte address has a physical address'
              : `this command ends with ${record.status}, so it has no physical address`,
          ),
      };
    return { ...stretchFields(run, number, number), ...fieldsOf(result, look), ...unreached };
  });
}

/** From one command to another, both included. */
function stretchFields(run: Traced, from: number, to: number): Fields {
  const [first, last] = [firstStepOf(run.outline, from), run.outline.commandEnds[to] ?? 0];
  const events = Object.fromEntries(
    EVENT_NAMES.map((name, kind) => [name, once(() => eventsOf(run, kind, first, last))]),
  );
  const stretches = stretchesOf(run.outline.samples).filter(
    ({ command: end }) => end >= from && end <= to,
  );
  return {
    ...fieldsOf({ samples: stretches }, lookAt(run, last)),
    ...fieldsAt(run, last, events),
    before: () => machineAt(run, first - 1),
    command: () => Array.from({ length: to - from + 1 }, (_, index) => command(run, from + index)),
  };
}

/** What a question starts from: at 0 the whole lesson, and then each part. */
export function scopesOf(
  parts: readonly Pick<Part, 'line'>[],
  run: Traced,
  twin?: Traced,
): QueryObject[] {
  const others = twin && scopesOf(parts, twin);
  const { commandLines } = run.outline;
  const startOf = (index: number): number => {
    const found = commandLines.findIndex(
      (line) => line > (parts[index]?.line ?? Number.POSITIVE_INFINITY),
    );
    return found < 0 ? commandLines.length : found;
  };
  const ranges = [
    [1, commandLines.length - 1],
    ...parts.map((_, index) => [startOf(index), startOf(index + 1) - 1]),
  ];
  const scopes: QueryObject[] = ranges.map(([from = 1, to = 0], index) =>
    queryObject(index === 0 ? 'the lesson' : 'this part', () => ({
      ...stretchFields(run, from, to),
      part: () => scopes.slice(1),
      ...(others && { other: () => others[index] ?? [] }),
    })),
  );
  return scopes;
}
