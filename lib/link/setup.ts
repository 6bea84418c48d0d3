// What a figure shows. The element, the iframe, links and exports all describe it by the same attributes.

import { VIEWS, type View } from '../lesson/index.ts';
import type { Overrides } from '../scenario/index.ts';
import { fail, InputError, oneOf, quote, wordsOf } from '../text/index.ts';
import { type Position, parsePosition, type StepRange } from './position.ts';

export const ATTRIBUTES = [
  'lesson',
  'benchmark',
  'src',
  'scenario',
  'settings',
  'compare',
  'views',
  'from',
  'to',
  'at',
  'goto',
  'theme',
  'guide',
  'keys',
  'exercises',
  'seed',
  'count',
  'questions',
] as const;
export type Attributes = { readonly [Name in (typeof ATTRIBUTES)[number]]?: string | undefined };

export const THEMES = ['auto', 'light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

export interface Setup extends StepRange {
  readonly settings: Overrides;
  /** Settings for a second machine, shown beside the first. */
  readonly compare: Overrides | undefined;
  /** Nothing leaves the choice to the lesson, or to the default. */
  readonly views: readonly View[] | undefined;
  readonly at: Position | undefined;
  /** In a lesson: one of its parts, from 1, or its challenge. */
  readonly goto: number | 'challenge' | undefined;
  readonly guide: boolean;
  /** Whether the player listens to the whole page's keys, or only while it has the focus. */
  readonly keys: 'focus' | 'page';
}

export const parseViews = (text: string): View[] => wordsOf(text).map((word) => oneOf(word, VIEWS));

export const assignmentsIn = (text: string): string[] =>
  wordsOf(text.replace(/\s+/g, ' ').replace(/ ?= ?/g, '='));

export function parseSettings(text: string): Overrides {
  return Object.fromEntries(
    assignmentsIn(text).map((word) => {
      const [, key, value] = /^([^=]+)=([^=]+)$/.exec(word) ?? [];
      return key && value
        ? [key, value]
        : fail(undefined, `expected KEY=VALUE, not ${quote(word)}`);
    }),
  );
}

export function formatSettings(settings: Overrides): string | undefined {
  return (
    Object.entries(settings)
      .map((pair) => pair.join('='))
      .join(' ') || undefined
  );
}

function parseGoto(text: string): Setup['goto'] {
  if (text.toLowerCase() === 'challenge') return 'challenge';
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  return fail(undefined, `expected the number of a part, or "challenge", not ${quote(text)}`);
}

/** Throws an InputError that names the attribute. An empty attribute counts as absent. */
export function parseSetup(attributes: Attributes): Setup {
  function read<T>(name: keyof Attributes, parse: (text: string) => T): T | undefined {
    const text = attributes[name]?.trim();
    try {
      return text ? parse(text) : undefined;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return fail(undefined, `${name}: ${error.message}`);
    }
  }
  read('theme', (text) => oneOf(text, THEMES));
  return {
    settings: read('settings', parseSettings) ?? {},
    compare: read('compare', parseSettings),
    views: read('views', parseViews),
    from: read('from', parsePosition),
    to: read('to', parsePosition),
    at: read('at', parsePosition),
    goto: read('goto', parseGoto),
    guide: read('guide', (text) => oneOf(text, ['on', 'off'])) !== 'off',
    keys: read('keys', (text) => oneOf(text, ['focus', 'page'] as const)) ?? 'focus',
  };
}

/** The attributes that have a value, in their usual order. */
export function entriesOf(attributes: Attributes): [keyof Attributes, string][] {
  return ATTRIBUTES.flatMap((name) => {
    const value = attributes[name];
    return typeof value === 'string' ? [[name, value]] : [];
  });
}
