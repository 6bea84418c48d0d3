// A seed such as week3-{id}, which gives each student questions of their own.
import { fail, quote } from '../text/index.ts';
import { parseSeed } from './homework.ts';

const MARK = '{id}';

export const isPersonal = (seed: string): boolean => seed.includes(MARK);

/** The same for every way of typing one id. */
export const idKey = (id: string): string => id.normalize('NFKC').replace(/\s/g, '').toLowerCase();

export function seedFor(seed: string, id: string): string {
  if (idKey(id) === '' || /[{}]/.test(id))
    fail(undefined, `expected a student id, not ${quote(id)}`);
  return parseSeed(seed.replace(MARK, () => idKey(id)));
}

/** The id that made a student's seed from the one that was set; nothing if no id did. */
export function idIn(seed: string, own: string): string | undefined {
  const at = seed.indexOf(MARK);
  const [before, after] = [seed.slice(0, at), seed.slice(at + MARK.length)];
  const fits =
    at >= 0 &&
    own.length > before.length + after.length &&
    own.startsWith(before) &&
    own.endsWith(after);
  return fits ? own.slice(before.length, own.length - after.length) : undefined;
}

export const isSeedOf = (seed: string, own: string): boolean =>
  own === seed || idIn(seed, own) !== undefined;
