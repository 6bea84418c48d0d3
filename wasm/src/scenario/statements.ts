// What a scenario is made of, once it has been read.
import type { Command } from './commands.ts';
import type { Quantity } from './values.ts';
import type { Word } from './words.ts';

export interface Loop {
  turns: Quantity;
  /** Where the core keeps its variable. */
  readonly slot: number;
  readonly word: Word;
  readonly body: Statement[];
}

export interface Parallel {
  /** In nanoseconds; 0 for none. */
  limit: Quantity;
  readonly word: Word;
  readonly body: Statement[];
}

export interface Let {
  readonly slot: number;
  readonly value: Quantity;
  readonly word: Word;
}

export type Statement = Command | Loop | Parallel | Let;

/** Every command as written, those inside blocks included. */
export function commandsOf(statements: readonly Statement[]): Command[] {
  return statements.flatMap((it) =>
    'body' in it ? commandsOf(it.body) : 'verb' in it ? [it] : [],
  );
}
