// A set of questions, which a seed, some kinds and a count fix for ever.
import { fail, oneOf, quote, wordsOf } from '../text/index.ts';
import { ALL, isChallenge, KIND_IDS, type KindId } from './kinds.ts';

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

/** The kinds take turns, so a larger count only adds questions at the end. A challenge has one turn. */
export function slotsOf({ kinds, count }: Pick<Homework, 'kinds' | 'count'>): Slot[] {
  const again = kinds.filter((kind) => !isChallenge(kind));
  const later = Array.from({ length: again.length && count - kinds.length }, (_, index) => ({
    kind: again[index % again.length] as KindId,
    number: Math.floor(index / again.length) + 2,
  }));
  return [...kinds.map((kind) => ({ kind, number: 1 })), ...later].slice(0, count);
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

export const OWN_ID = /^[a-z\d][a-z\d-]{0,39}$/;

function parseKind(word: string): KindId | 'all' {
  const [, sort, id = ''] = /^(own|challenge):(.*)$/.exec(word.toLowerCase()) ?? [];
  if (!sort) return oneOf(word, [...KIND_IDS, 'all'] as const);
  if (!OWN_ID.test(id))
    fail(undefined, `expected an id of letters, digits and "-" after "${sort}:", not ${quote(id)}`);
  return `${sort}:${id}` as KindId;
}

export function parseKinds(text = ''): KindId[] {
  const choices = wordsOf(text).map(parseKind);
  if (choices.length === 0) return [...ALL];
  const kinds = [...new Set(choices.flatMap((choice) => (choice === 'all' ? ALL : choice)))];
  if (kinds.length > MAX_COUNT) fail(undefined, `homework is limited to ${MAX_COUNT} kinds`);
  return kinds;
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
  const practised = parseKinds(kinds);
  if (practised.some(isChallenge))
    fail(undefined, 'a challenge can be set only as homework, which needs a seed');
  return { kinds: practised };
}

export function parseHomework(request: Request): Homework {
  const kinds = parseKinds(request.kinds);
  const count = request.count?.trim() ? parseCount(request.count) : kinds.length;
  if (kinds.every(isChallenge) && count > kinds.length)
    fail(undefined, `a challenge is set only once, so the count can be at most ${kinds.length}`);
  return { seed: parseSeed(request.seed ?? ''), kinds, count };
}
