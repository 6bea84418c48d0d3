// Refuses, before it starts, a scenario that is sure to pass the limits on loops or on work.
import { LIMIT } from '../../generated/abi.ts';
import { fail } from '../problem.ts';
import { number } from '../wording.ts';
import type { Loop, Statement } from './statements.ts';

const MAX_WORK = LIMIT.work_billions * 1e9;

export const tooManyTurns = (): string => `a loop is limited to ${number(LIMIT.turns)} turns`;
export const tooMuchWork = (): string =>
  `a scenario is limited to ${number(MAX_WORK)} steps of work`;

function loopWork({ turns, body, word }: Loop): number {
  if (typeof turns !== 'bigint' || turns === 0n) return 0;
  if (turns > LIMIT.turns) fail(word, tooManyTurns());
  return Number(turns) * (1 + leastWork(body));
}

/** Whatever only the run can tell counts as nothing, and the core then keeps the count itself. */
function statementWork(statement: Statement): number {
  if ('verb' in statement) return 1;
  if ('turns' in statement) return loopWork(statement);
  return 'limit' in statement && statement.limit === 0n ? leastWork(statement.body) : 0;
}

function leastWork(statements: readonly Statement[]): number {
  let total = 0;
  for (const statement of statements) {
    total += statementWork(statement);
    if (total > MAX_WORK)
      fail('verb' in statement ? statement.place : statement.word, tooMuchWork());
  }
  return total;
}

export function refuseEndlessWork(statements: readonly Statement[]): void {
  leastWork(statements);
}
