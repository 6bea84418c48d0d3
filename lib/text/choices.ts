// A user's word that must be one of some others.
import { didYouMean, fail, listOf, type Place, quote } from './problem.ts';

const MAX_LISTED = 24;

/** The words of a list such as `a b`, `a,b` or `a; b`. */
export const wordsOf = (text: string): string[] => text.match(/[^\s,;]+/g) ?? [];

/** In any letter case. With a noun, the choices are listed only if they are few and none is close. */
export function oneOf<T extends string>(
  word: string,
  choices: readonly T[],
  noun?: string,
  place?: Place,
): T {
  const lower = word.trim().toLowerCase();
  const choice = choices.find((it) => it.toLowerCase() === lower);
  if (choice !== undefined) return choice;
  const hint = didYouMean(word, choices);
  const listed = hint || choices.length > MAX_LISTED ? '' : ` (${listOf(choices)})`;
  return fail(
    place,
    `expected ${noun ? noun + listed : listOf(choices)}, not ${quote(word)}${hint}`,
  );
}

export function refuseName(name: string, names: readonly string[], noun: string): never {
  const all = `; there ${names.length === 1 ? 'is' : 'are'} ${listOf(names, 'and') || 'none'}`;
  return fail(undefined, `no ${noun} is named ${quote(name)}${didYouMean(name, names) || all}`);
}
