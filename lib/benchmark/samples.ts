// What a scenario's text says about its samples, before it runs.

import type { Program } from '../scenario/index.ts';
import {
  type Conditional,
  commandsOf,
  holds,
  isLiteral,
  type Statement,
  spell,
} from '../scenario/index.ts';

const countAll = (statements: readonly Statement[]): number =>
  statements.reduce((sum, it) => sum + countSamples(it), 0);

function countInBranches({
  test: { left, comparison, right },
  body,
  otherwise,
}: Conditional): number {
  if (typeof left !== 'bigint' || typeof right !== 'bigint') {
    return Math.max(countAll(body), countAll(otherwise));
  }
  return countAll(holds(left, comparison, right) ? body : otherwise);
}

function countSamples(statement: Statement): number {
  if (!('body' in statement)) return 'verb' in statement && statement.verb === 'sample' ? 1 : 0;
  if ('test' in statement) return countInBranches(statement);
  const turns = 'turns' in statement && typeof statement.turns === 'bigint' ? statement.turns : 1;
  return Number(turns) * countAll(statement.body);
}

/** Where only the run can tell, a loop counts as one turn, and an `if` as its fuller branch. */
export function expectedSamples({ statements }: Program): number {
  return countAll(statements);
}

/** Leaves out those with arithmetic in them, which formulas cannot use. */
export function sampleNames({ statements }: Program): string[] {
  return commandsOf(statements).flatMap(({ title }) =>
    title && isLiteral(title.template) ? [spell(title.template)] : [],
  );
}
