// A question and its answer, from one run of the core.
import type { TraceEvent } from '../../wasm/index.ts';
import { compile, Simulator } from '../scenario/index.ts';
import { formatProblem } from '../text/index.ts';
import { eventAt, firstStepOf, type Outline } from '../timeline/index.ts';
import type { Slot } from './homework.ts';
import type { Block, Kind, Made, Moment, Outcome, Posed } from './kind.ts';
import type { Random } from './random.ts';

export interface Question extends Slot, Made {
  readonly id: string;
}

export const scenarioOf = ({ setup, lines }: Pick<Posed, 'setup' | 'lines'>): string =>
  `${[...setup, ...lines].join('\n')}\n`;

export async function runKind({ draft: make, ...looks }: Kind, random: Random): Promise<Made> {
  const { facts: factsOf, solve, ...posed } = make(random);
  const { setup } = posed;
  const simulator = await Simulator.start(compile(scenarioOf(posed)));
  const { machine } = simulator;
  const outcomes: Outcome[] = [];
  let facts: Block[] = [];
  let events: TraceEvent[] = [];
  simulator.watch({
    onEvent() {
      if (simulator.line() > setup.length) events.push(simulator.step().event);
    },
    onResult(command) {
      if (command.line === setup.length) facts = factsOf(machine);
      if (command.line > setup.length) outcomes.push({ command, events, tasks: machine.tasks() });
      events = [];
    },
    onMistake(problem) {
      throw new Error(formatProblem(problem, looks.title));
    },
  });
  simulator.runToEnd();
  return { ...looks, ...posed, facts, ...solve(outcomes, machine) };
}

export interface Steps {
  /** The one that is drawn beside the question. */
  readonly drawn: number;
  /** Those that explain the answer. With no lines of its own, a question has only the setup's last. */
  readonly first: number;
  readonly last: number;
}

/** In the run of its scenario. */
export function stepsOf({ setup, drawnAt, until }: Posed, outline: Outline): Steps {
  const command = outline.commandLines.findIndex((line) => line > setup.length);
  const end = outline.kinds.length - 1;
  if (command < 0) return { drawn: end, first: end, last: end };
  const first = firstStepOf(outline, command);
  const stepAt = (moment: Moment | undefined): number | undefined =>
    moment &&
    [...outline.kinds.keys()].filter(
      (step) => step >= first && eventAt(outline, step) === moment.event,
    )[(moment.nth ?? 1) - 1];
  return { drawn: stepAt(drawnAt) ?? first - 1, first, last: stepAt(until) ?? end };
}
