// What a scenario is made of, once it has been read.
import type { Command } from './commands.ts';
import type { Comparand, Quantity } from './values.ts';
import type { Word } from './words.ts';

export interface Loop {
  turns: Quantity;
  /** Where the core keeps its variable. */
  readonly slot: number;
  readonly word: Word;
  readonly body: Statement[];
}

export interface Parallel {
  /** The CPU that makes each move, if the block is a race. */
  schedule?: number[];
  /** In nanoseconds; 0 for none. */
  limit: Quantity;
  readonly word: Word;
  readonly body: Statement[];
}

export interface Conditional {
  test: { readonly left: Comparand; readonly comparison: bigint; readonly right: Comparand };
  /** The first slot that its own `let`s use. */
  readonly slot: number;
  readonly word: Word;
  readonly body: Statement[];
  readonly otherwise: Statement[];
}

/** A `let` or a `change`. */
export interface Let {
  readonly slot: number;
  readonly value: Quantity;
  readonly word: Word;
}

export type Block = Loop | Conditional | Parallel;
export type Statement = Command | Block | Let;

/** Every line as written that is not a block, those inside blocks included. */
export function linesOf(statements: readonly Statement[]): (Command | Let)[] {
  return statements.flatMap((it) => {
    if (!('body' in it)) return [it];
    return linesOf('otherwise' in it ? [...it.body, ...it.otherwise] : it.body);
  });
}

export function commandsOf(statements: readonly Statement[]): Command[] {
  return linesOf(statements).filter((it) => 'verb' in it);
}
