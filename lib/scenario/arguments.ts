// The arguments and options that several commands take.
import { fail } from '../text/index.ts';
import type { Scope } from './arithmetic.ts';
import type { Arguments } from './commands.ts';
import {
  type Name,
  type NumberKind,
  parseChoice,
  parseName,
  parseQuantity,
  type Quantity,
  SIZE,
  TIME,
} from './values.ts';
import { indexOutsideBraces, slice, type Word, type WordReader } from './words.ts';

/** What may follow a key's `=`; `flag` is for a key that stands alone. */
type OptionKind = NumberKind | 'name' | 'flag';
type OptionValue<Kind> = Kind extends 'name' ? Name : Kind extends 'flag' ? true : Quantity;

function parseOption(
  word: Word,
  key: string,
  kind: OptionKind,
  scope: Scope,
): Name | Quantity | true {
  const equals = indexOutsideBraces(word, '=');
  if (kind === 'flag') return equals < 0 || fail(word, `${key} takes no value`);
  if (equals < 0 || equals === word.length - 1) {
    const { noun, example } = kind === 'name' ? { noun: 'a name', example: 'data' } : kind;
    fail(word, `expected ${noun} with no spaces, as in ${key}=${example}`);
  }
  const value = slice(word, equals + 1);
  return kind === 'name' ? parseName(value, scope) : parseQuantity(value, kind, scope);
}

/** Reads the options that end a line. */
export function parseOptions<const Kinds extends Record<string, OptionKind>>(
  words: WordReader,
  kinds: Kinds,
  scope: Scope,
): { [Key in keyof Kinds]?: OptionValue<Kinds[Key]> } {
  const options: Record<string, unknown> = {};
  for (const word of words.rest()) {
    const equals = indexOutsideBraces(word, '=');
    const keyWord = equals > 0 ? slice(word, 0, equals) : word;
    const key = parseChoice(keyWord, Object.keys(kinds), 'an option');
    if (key in options) fail(keyWord, `${key}${equals < 0 ? '' : '='} is given twice`);
    options[key] = parseOption(word, key, kinds[key] ?? 'flag', scope);
  }
  return options as { [Key in keyof Kinds]?: OptionValue<Kinds[Key]> };
}

export const takeSize = (words: WordReader, scope: Scope): Quantity =>
  parseQuantity(words.take('a size, such as 4p'), SIZE, scope);

export function forTime(words: WordReader, scope: Scope): Arguments {
  return { operands: { size: parseQuantity(words.take('a time, such as 2ms'), TIME, scope) } };
}

export function parseSample(words: WordReader, scope: Scope): Arguments {
  const word = words.optional();
  return { title: word && parseName(word, scope) };
}
