// A student's saved answers: the file that they hand in, and the state that a host page keeps.
// Every released format must stay readable. Whoever wrote the text is not trusted.

import * as v from 'valibot';
import { PlacedDocument } from '../document/index.ts';
import { fail, InputError, quote, startOfLine } from '../text/index.ts';
import { MAX_ANSWER_LENGTH } from './forms.ts';
import { type Homework, idOf, parseCount, parseKinds, parseSeed, slotsOf } from './homework.ts';
import { isChallenge } from './kinds.ts';
import type { Answers } from './marking.ts';
import { isSeedOf } from './personal.ts';
import { MAX_ATTEMPT_LENGTH } from './task.ts';

const FORMAT = 1;
export const MAX_SAVED_LENGTH = 64 * 1024;
export const MAX_NAME_LENGTH = 100;
export const TOO_LONG = 'this is too long to be a file of answers; the limit is 65,536 characters';

export interface Saved extends Homework {
  readonly format: typeof FORMAT;
  readonly name: string;
  readonly answers: Answers;
}

const tooLong = (limit: number): string => `this is longer than the limit of ${limit} characters`;

/** Other fields, such as a score, are passed over. */
const SAVED = v.object({
  name: v.nullish(v.pipe(v.string(), v.maxLength(MAX_NAME_LENGTH, tooLong(MAX_NAME_LENGTH))), ''),
  seed: v.string(),
  kinds: v.pipe(v.array(v.string()), v.minLength(1, 'expected at least one kind')),
  count: v.number(),
  answers: v.record(v.string(), v.nullable(v.string())),
});

export function toSaved({ seed, kinds, count }: Homework, name: string, answers: Answers): Saved {
  return { format: FORMAT, name, seed, kinds, count, answers };
}

/** The same for every way of typing one name, and empty for none. */
export const studentKey = (name: string): string =>
  name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();

export const formatSaved = (saved: Saved): string => `${JSON.stringify(saved, null, 2)}\n`;

function open(source: string): PlacedDocument {
  if (source.length > MAX_SAVED_LENGTH) fail(undefined, TOO_LONG);
  if (!/^\s*\{/.test(source) || !source.includes('answers'))
    fail(startOfLine(1), 'this is not a file of answers saved by mmscope');
  try {
    return new PlacedDocument(source);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The parser's own words are about YAML, of which JSON is a part.
    return fail(error.problems[0]?.place, 'these answers are cut off or damaged');
  }
}

/** With `seed`, answers to any other are refused. */
export function parseSaved(source: string, seed?: string): Saved {
  const document = open(source);
  const fields = document.read(v.record(v.string(), v.unknown()));
  if (typeof fields.format === 'number' && fields.format > FORMAT)
    document.refuse(['format'], 'these answers were saved by a newer version of mmscope');
  if (fields.format !== FORMAT) document.refuse(['format'], `expected "format": ${FORMAT}`);
  const missing = ['seed', 'kinds', 'count', 'answers'].find((key) => !(key in fields));
  if (missing) document.refuse([], `${quote(missing)} is missing`);

  const saved = document.read(SAVED);
  const homework = {
    seed: document.at(['seed'], () => parseSeed(saved.seed)),
    kinds: document.at(['kinds'], () => parseKinds(saved.kinds.join())),
    count: document.at(['count'], () => parseCount(String(saved.count))),
  };
  if (seed !== undefined && !isSeedOf(seed, homework.seed))
    document.refuse(
      ['seed'],
      `these answers are for the seed ${quote(homework.seed)}, not ${quote(seed)}`,
    );
  const ids = slotsOf(homework).map(idOf);
  const answers = Object.entries(saved.answers).flatMap(([id, given]) => {
    if (!ids.includes(id))
      document.refuse(['answers', id], `this homework has no question ${quote(id)}`);
    const limit = isChallenge(id) ? MAX_ATTEMPT_LENGTH : MAX_ANSWER_LENGTH;
    if (given && given.length > limit) document.refuse(['answers', id], tooLong(limit));
    return given === null ? [] : [[id, given]];
  });
  return toSaved(homework, saved.name.trim(), Object.fromEntries(answers));
}

/** The state that a host page has kept: saved answers, or their JSON. */
export function parseState(state: unknown, seed?: string): Saved {
  let text: string | undefined;
  try {
    text = typeof state === 'string' ? state : JSON.stringify(state);
  } catch {
    fail(undefined, 'these answers are not JSON');
  }
  return parseSaved(text ?? '', seed);
}
