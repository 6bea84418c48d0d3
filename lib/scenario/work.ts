// Refuses, before it starts, a scenario that is sure to pass the limits on loops or on work.
// Whatever only the run can tell counts as nothing, and the core then keeps the count itself.
import { LIMIT } from '../../wasm/index.ts';
import { fail, InputError, number } from '../text/index.ts';
import { calculate } from './arithmetic.ts';
import { holds } from './expect.ts';
import { type Conditional, type Loop, linesOf, type Statement } from './statements.ts';
import type { Comparand } from './values.ts';

const MAX_WORK = LIMIT.work_billions * 1e9;
/** Statements looked at, after which no more loops are followed turn by turn. */
const MAX_EFFORT = 500_000;

export const tooManyTurns = (): string => `a loop is limited to ${number(LIMIT.turns)} turns`;
export const tooMuchWork = (): string =>
  `a scenario is limited to ${number(MAX_WORK)} steps of work`;

class Estimate {
  /** By slot; nothing where the value is not known. */
  #variables: (bigint | undefined)[] = [];
  #effort = 0;
  /** Loops met so far whose count was not known. */
  #unknownCounts = 0;

  leastWork(statements: readonly Statement[]): number {
    let total = 0;
    for (const statement of statements) {
      total += this.#statement(statement);
      if (total > MAX_WORK)
        fail('verb' in statement ? statement.place : statement.word, tooMuchWork());
    }
    return total;
  }

  #statement(statement: Statement): number {
    this.#effort++;
    if ('verb' in statement) return 1;
    if ('turns' in statement) return this.#loop(statement);
    if ('test' in statement) return this.#conditional(statement);
    if ('value' in statement) this.#variables[statement.slot] = this.#valueOf(statement.value);
    else if (statement.limit === 0n) return this.leastWork(statement.body);
    else this.#forgetChangesIn(statement.body);
    return 0;
  }

  #conditional({ test, body, otherwise }: Conditional): number {
    const [left, right] = [this.#valueOf(test.left), this.#valueOf(test.right)];
    if (left !== undefined && right !== undefined)
      return this.leastWork(holds(left, test.comparison, right) ? body : otherwise);
    this.#forgetChangesIn([...body, ...otherwise]);
    return 0;
  }

  #loop(loop: Loop): number {
    const turns = this.#valueOf(loop.turns);
    if (turns !== undefined && turns <= 0n) return 0;
    if (turns === undefined) {
      this.#unknownCounts++;
      this.#forgetChangesIn(loop.body);
      return 0;
    }
    if (turns > LIMIT.turns) fail(loop.word, tooManyTurns());
    const [before, unknown] = [[...this.#variables], this.#unknownCounts];
    const each = this.#anyTurn(loop);
    if (this.#unknownCounts === unknown) return Number(turns) * each;
    // An inner loop's count may follow from this one's variable.
    const after = this.#variables;
    this.#variables = before;
    const { work, followed } = this.#firstTurns(loop, turns);
    this.#variables = after;
    return work + (Number(turns) - followed) * each;
  }

  #anyTurn({ slot, body }: Loop): number {
    this.#variables[slot] = undefined;
    this.#forgetChangesIn(body);
    const work = 1 + this.leastWork(body);
    this.#forgetChangesIn(body);
    return work;
  }

  /** Follows them one by one, for as long as that tells more and is worth the effort. */
  #firstTurns({ slot, body }: Loop, turns: bigint): { work: number; followed: number } {
    const unknown = this.#unknownCounts;
    let [work, followed] = [0, 0];
    while (followed < turns && work <= MAX_WORK && this.#effort < MAX_EFFORT) {
      this.#variables[slot] = BigInt(followed++);
      work += 1 + this.leastWork(body);
      if (this.#unknownCounts > unknown) break;
    }
    return { work, followed };
  }

  #forgetChangesIn(statements: readonly Statement[]): void {
    const lines = linesOf(statements);
    this.#effort += lines.length;
    for (const line of lines) if ('slot' in line) this.#variables[line.slot] = undefined;
  }

  #valueOf(value: Comparand): bigint | undefined {
    if (typeof value === 'bigint') return value;
    if ('slot' in value) return this.#variables[value.slot];
    if ('source' in value) {
      const { source, unit } = value;
      const known =
        typeof source === 'object' && 'digits' in source ? undefined : this.#valueOf(source);
      return known === undefined ? undefined : known * unit;
    }
    if (!('operator' in value)) return undefined;
    const [left, right] = [this.#valueOf(value.left), this.#valueOf(value.right)];
    if (left === undefined || right === undefined) return undefined;
    try {
      return calculate(left, value.operator, right, value.place);
    } catch (error) {
      if (error instanceof InputError) return undefined; // the run reports it, if it gets that far
      throw error;
    }
  }
}

export function refuseEndlessWork(statements: readonly Statement[]): void {
  new Estimate().leastWork(statements);
}
