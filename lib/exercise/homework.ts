// A set of questions, which a seed, some kinds and a count fix for ever.
import { fail, oneOf, quote, wordsOf } from '../text/index.ts';
import { ALL, KIND_IDS, type KindId } from './kinds.ts';

export const MAX_COUNT = 100;
export const MAX_SEED_LENGTH = 64;

export interface Homework {
  readonly seed: string;
  readonly kinds: readonly KindId[];
  readonly count: number;
}

/** One question of a seed. Its number counts from 1 within its kind. */
export interface Slot {
  readonly kind: KindId;
  readonly number: number;
}

/** As typed in an address, an attribute or an option. An empty one counts as absent. */
export interface Request {
  readonly seed?: string | undefined;
  readonly kinds?: string | undefined;
  readonly count?: string | undefined;
}

export const idOf = ({ kind, number }: Slot): string => `${kind}-${number}`;

/** The kinds take turns, so a larger count only adds questions at the end. */
export function slotsOf({ kinds, count }: Homework): Slot[] {
  return Array.from({ length: count }, (_, index) => ({
    kind: kinds[index % kinds.length] as KindId,
    number: Math.floor(index / kinds.length) + 1,
  }));
}

export function parseSeed(text: string): string {
  // Normalising takes time with the square of a run of accents, and joins at most four characters.
  const seed = text
    .trim()
    .slice(0, 5 * MAX_SEED_LENGTH)
    .normalize();
  if (seed === '' || seed.length > MAX_SEED_LENGTH || /[\p{Cc}\p{Cf}\p{Cs}]/u.test(seed))
    fail(
      undefined,
      `expected a seed of 1 to ${MAX_SEED_LENGTH} printable characters, not ${quote(text)}`,
    );
  return seed;
}

export function parseKinds(text = ''): KindId[] {
  const choices = wordsOf(text).map((word) => oneOf(word, [...KIND_IDS, 'all'] as const));
  if (choices.length === 0) return [...ALL];
  return [...new Set(choices.flatMap((choice) => (choice === 'all' ? ALL : choice)))];
}

export function parseCount(text: string): number {
  const count = /^\s*\d+\s*$/.test(text) ? Number(text) : 0;
  if (count < 1 || count > MAX_COUNT)
    fail(undefined, `expected a count from 1 to ${MAX_COUNT}, not ${quote(text)}`);
  return count;
}

/** Without a seed there is no homework, only kinds to practise. */
export function parseRequest({ seed, kinds, count }: Request): Homework | Pick<Homework, 'kinds'> {
  if (seed?.trim()) return parseHomework({ seed, kinds, count });
  if (count?.trim()) fail(undefined, 'give this homework a seed as well as a count');
  return { kinds: parseKinds(kinds) };
}

export function parseHomework(request: Request): Homework {
  const kinds = parseKinds(request.kinds);
  const count = request.count?.trim() ? parseCount(request.count) : kinds.length;
  return { seed: parseSeed(request.seed ?? ''), kinds, count };
}
