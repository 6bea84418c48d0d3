// A command, once read. process-commands.ts and machine-commands.ts say how each is written.
import type { Operand, Verb } from '../../wasm/index.ts';
import type { Place } from '../text/index.ts';
import type { Scope } from './arithmetic.ts';
import type { Queue } from './queues.ts';
import type { Name, Quantity, Range } from './values.ts';
import type { WordReader } from './words.ts';

export interface References {
  readonly count: number;
  /** Each is below this. */
  readonly pages: number;
  readonly chunks: readonly Uint32Array[];
}

export interface Arguments {
  readonly newProcess?: Name;
  readonly tracee?: Name;
  readonly references?: References;
  readonly newLabel?: Name;
  readonly newFile?: Name;
  readonly file?: Name;
  readonly newGroup?: Name;
  readonly group?: Name;
  /** A word of the line that only `reclaim 6.1` knows. */
  readonly modern?: string;
  readonly title?: Name;
  readonly range?: Range;
  /** The same word as an address, which it is unless mappings have names like it. */
  readonly byte?: Quantity;
  /** That word as any number, which is the address on a machine that has no mappings. */
  readonly number?: Quantity;
  readonly queue?: Queue;
  readonly operands?: Partial<Record<Operand, Quantity>>;
}

export interface Command extends Arguments {
  readonly verb: Verb;
  readonly place: Place;
  readonly process: Name | undefined;
}

export interface Syntax {
  readonly usage: string;
  readonly about: string;
  parse(words: WordReader, scope: Scope): Arguments;
}
