// A question and its answer, from one run of the core.
import type { TraceEvent } from '../../wasm/index.ts';
import { compile, Simulator } from '../scenario/index.ts';
import { formatProblem } from '../text/index.ts';
import { idOf, type Slot } from './homework.ts';
import type { Block, Draft, Outcome, Solution } from './kind.ts';
import { KINDS } from './kinds.ts';
import { Random } from './random.ts';

export interface Question extends Slot, Solution, Pick<Draft, 'setup' | 'lines' | 'form' | 'ask'> {
  readonly id: string;
  readonly facts: readonly Block[];
}

export const scenarioOf = ({ setup, lines }: Pick<Draft, 'setup' | 'lines'>): string =>
  `${[...setup, ...lines].join('\n')}\n`;

export async function makeQuestion(seed: string, slot: Slot): Promise<Question> {
  const id = idOf(slot);
  const draft = KINDS[slot.kind].draft(new Random(`${id} ${seed}`));
  const { setup, lines, form, ask } = draft;
  const simulator = await Simulator.start(compile(scenarioOf(draft)));
  const outcomes: Outcome[] = [];
  let facts: Block[] = [];
  let events: TraceEvent[] = [];
  simulator.watch({
    onEvent() {
      if (simulator.line() > setup.length) events.push(simulator.step().event);
    },
    onResult(command) {
      if (command.line === setup.length) facts = draft.facts(simulator.machine);
      if (command.line > setup.length) outcomes.push({ command, events });
      events = [];
    },
    onMistake(problem) {
      throw new Error(formatProblem(problem, id));
    },
  });
  simulator.runToEnd();
  return { ...slot, id, setup, lines, form, ask, facts, ...draft.solve(outcomes) };
}
