// What a kind of exercise supplies. It invents a scenario, and reads the answer off the core's run
// of it. A released kind must make the same questions for ever: to change one, add a new kind.
import type { CommandRecord, MachineView, TraceEvent } from '../../wasm/index.ts';
import type { View } from '../lesson/index.ts';
import type { Form } from './forms.ts';
import type { Random } from './random.ts';

/** A piece of a question. In a paragraph, `backticks` mark code. */
export type Block =
  | { readonly paragraph: string }
  | { readonly head: readonly string[]; readonly rows: readonly (readonly string[])[] }
  /** Lines that have run already. */
  | { readonly history: readonly string[] }
  /** The lines that the question is about, which are numbered from 1. */
  | { readonly lines: readonly string[] };

/** What one of those lines did. */
export interface Outcome {
  readonly command: CommandRecord;
  readonly events: readonly TraceEvent[];
}

export interface Solution {
  /** As its form spells it. */
  readonly answer: string;
  readonly reason: string;
}

export interface Draft {
  /** The scenario is these lines and then `lines`, with one setting or command in each. */
  readonly setup: readonly string[];
  readonly lines: readonly string[];
  readonly form: Form;
  readonly ask: string;
  /** Everything needed to answer on paper. The machine has run the setup, and no more. */
  facts(machine: MachineView): Block[];
  solve(outcomes: readonly Outcome[]): Solution;
}

export interface Kind {
  readonly title: string;
  /** The id of the lesson that teaches it. */
  readonly lesson: string;
  /** Whether a picture of the machine after the setup helps, without giving the answer away. */
  readonly pictured?: true;
  readonly views: readonly View[];
  draft(random: Random): Draft;
}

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
