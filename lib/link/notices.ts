// What an address or an element says that is not understood, though the page can open without it.
import { EVENT_NAMES } from '../../wasm/index.ts';
import { didYouMean, quote } from '../text/index.ts';
import { ATTRIBUTES, type Attributes, assignmentsIn } from './setup.ts';

export const FIGURE_KEYS: readonly string[] = [...ATTRIBUTES, 's'];
export const EXERCISE_KEYS: readonly string[] = ['seed', 'kinds', 'count', 's'];
const OUR_KEYS = new Set([...FIGURE_KEYS, ...EXERCISE_KEYS]);

/** Mail programs, social sites and course systems add these to the links that pass through them. */
export const isTracker = (key: string): boolean =>
  /^(utm_|mc_|lti_|_)|clid$|^(ref|source|igshid|si)$/i.test(key);

/** A key that is nothing like one of ours is someone else's business. */
export function misspeltKeys(keys: Iterable<string>, known: readonly string[]): string[] {
  return [...new Set(keys)].flatMap((key) => {
    if (known.includes(key) || key.length < 2 || isTracker(key)) return [];
    const hint = didYouMean(
      key,
      known.filter((it) => it.length > 1),
    );
    return hint || OUR_KEYS.has(key)
      ? `${quote(key)} means nothing here, and is ignored${hint || '.'}`
      : [];
  });
}

/** For a position such as `6:page_falt`, which would lead only to its command's start. */
export function unknownEvent(position: string | undefined): string | undefined {
  const event = position?.split(':')[1]?.trim().toLowerCase();
  if (!event || EVENT_NAMES.some((name) => name === event)) return undefined;
  return `no event is named ${quote(event)}${didYouMean(event, EVENT_NAMES)}`;
}

export const givenTwice = (key: string, value: string): string =>
  `${quote(key)} is given twice, and only the last value, ${quote(value)}, counts`;

/** Of assignments such as `ram=1M`. */
export function repeatedSettings(assignments: readonly string[]): string[] {
  const [seen, repeated] = [new Set<string>(), new Map<string, string>()];
  for (const [key = '', value = ''] of assignments.map((it) => it.split('='))) {
    const name = key.trim().toLowerCase();
    if (seen.has(name)) repeated.set(name, value);
    seen.add(name);
  }
  return [...repeated].map(([key, value]) => givenTwice(key, value));
}

export function noticesOn(attributes: Attributes): string[] {
  const positions = (['from', 'to', 'at'] as const).map((name) => [
    name,
    unknownEvent(attributes[name]),
  ]);
  const settings = (['settings', 'compare'] as const).flatMap((name) =>
    repeatedSettings(assignmentsIn(attributes[name] ?? '')).map((notice) => [name, notice]),
  );
  return [...positions, ...settings].flatMap(([name, notice]) =>
    notice ? `${name}: ${notice}` : [],
  );
}

/** Of the keys of `name=value&…`. */
export function noticesOnKeys(query: string, known: readonly string[]): string[] {
  const pairs = [...new URLSearchParams(query)];
  const ours = pairs.filter(([key]) => known.includes(key));
  return [
    ...misspeltKeys(
      pairs.map(([key]) => key),
      known,
    ),
    ...repeatedSettings(ours.map(([key, value]) => `${key}=${value.replaceAll('=', ' ')}`)),
  ];
}
