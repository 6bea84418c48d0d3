// What a kind of exercise supplies. It invents a scenario, and reads the answer off the core's run
// of it. A released kind must make the same questions for ever: to change one, add a new kind.
import type { CommandRecord, MachineView, TaskRecord, TraceEvent } from '../../wasm/index.ts';
import type { View } from '../lesson/index.ts';
import type { EventName } from '../timeline/index.ts';
import type { Form } from './forms.ts';
import type { Random } from './random.ts';

/** A piece of a question. In a paragraph, `backticks` mark code. */
export type Block =
  | { readonly paragraph: string }
  /** One that is `drawn` repeats the picture, for paper and for a screen reader. */
  | {
      readonly head: readonly string[];
      readonly rows: readonly (readonly string[])[];
      readonly drawn?: true;
    }
  /** Lines that have run already. */
  | { readonly history: readonly string[] }
  /** The lines that the question is about, which are numbered from 1. */
  | { readonly lines: readonly string[] };

/** What one of those lines did. */
export interface Outcome {
  readonly command: CommandRecord;
  readonly events: readonly TraceEvent[];
  /** The processes after it. */
  readonly tasks: readonly TaskRecord[];
}

/** A step of those lines: the first event of a kind, unless `nth` says which. */
export interface Moment {
  readonly event: EventName;
  readonly nth?: number;
}

export interface Solution {
  /** As its form spells it. */
  readonly answer: string;
  readonly reason: string;
}

export interface Posed {
  /** The scenario is these lines and then `lines`. */
  readonly setup: readonly string[];
  readonly lines: readonly string[];
  readonly form: Form;
  readonly ask: string;
  /** The step that is drawn beside the question. By default it is the end of the setup. */
  readonly drawnAt?: Moment | undefined;
  readonly caption?: string;
  /** These two take the place of its kind's. */
  readonly views?: readonly View[];
  readonly lesson?: string | undefined;
  /** Where the steps that explain the answer end, if before the last line does. */
  readonly until?: Moment;
}

/** Each line of its scenario has one setting or command. */
export interface Draft extends Posed {
  /** Everything needed to answer on paper. The machine has run the setup, and no more. */
  facts(machine: MachineView): Block[];
  solve(outcomes: readonly Outcome[], machine: MachineView): Solution;
}

export interface Looks {
  readonly title: string;
  /** The id of the lesson that teaches it. */
  readonly lesson?: string | undefined;
  /** The views of the picture beside the question, which must not give the answer away. */
  readonly picture: readonly View[];
  /** Those of the steps that explain the answer. */
  readonly views: readonly View[];
}

export interface Kind extends Looks {
  readonly lesson: string;
  draft(random: Random): Draft;
}

/** A question, before it has its place in some homework. */
export type Made = Looks & Posed & Solution & { readonly facts: readonly Block[] };

type EventOf<Name> = Extract<TraceEvent, { kind: Name }>;

export function eventsOf<Name extends TraceEvent['kind']>(
  outcomes: readonly Outcome[],
  name: Name,
): EventOf<Name>[] {
  return outcomes
    .flatMap(({ events }) => events)
    .filter((event): event is EventOf<Name> => event.kind === name);
}

/** For what a kind's scenario is built to bring about. */
export function sure<T>(value: T | undefined): T {
  if (value === undefined) throw new Error('an exercise did not run as it was meant to');
  return value;
}
