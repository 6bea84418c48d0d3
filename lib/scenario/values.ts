// The kinds of word that commands take: numbers, sizes, addresses, names, ranges and rights.
import { LIMIT, VM_FLAG } from '../../wasm/index.ts';
import { didYouMean, fail, oneOf, type Place, quote } from '../text/index.ts';
import {
  checked,
  type Expression,
  isLiteral,
  NO_SCOPE,
  namesIn,
  parseTemplate,
  type Scope,
  spell,
  type Template,
} from './arithmetic.ts';
import { indexOutsideBraces, slice, type Word } from './words.ts';

export interface NumberKind {
  readonly noun: string;
  readonly example: string;
  readonly highest: bigint;
  readonly sized?: boolean;
  readonly timed?: boolean;
  readonly lowest?: bigint;
  readonly hexadecimal?: boolean;
}

/** A number that is known only as the scenario runs: `source` times `unit`. */
export interface Computed {
  readonly source: Expression | { readonly digits: Template; readonly base: number };
  readonly unit: bigint;
  readonly kind: NumberKind;
  readonly place: Place;
}

export type Quantity = bigint | Computed;

export interface Name {
  readonly word: Word;
  readonly template: Template;
}

export interface Range {
  readonly name: Name;
  readonly place: Place;
  readonly first?: Quantity;
  readonly end?: Quantity;
}

const HUGE = 2n ** 62n;
const WORD = 2n ** 32n - 1n;

export const SIZE: NumberKind = {
  noun: 'a size',
  example: '4p or 64K',
  highest: HUGE,
  sized: true,
};
export const TIME: NumberKind = {
  noun: 'a time',
  example: '2ms or 30s',
  highest: 10n ** 14n,
  timed: true,
};
export const COUNT: NumberKind = { noun: 'a number', example: '3', highest: HUGE };
export const VALUE: NumberKind = { noun: "a page's value", example: '42', highest: WORD };
export const UID: NumberKind = { noun: 'a uid', example: '1000', highest: WORD - 1n };
const PAGE: NumberKind = { noun: 'a page number', example: '2', highest: 2n ** 48n };
export const ADDRESS: NumberKind = {
  noun: 'an address',
  example: '0x10000000',
  highest: HUGE,
  hexadecimal: true,
};

const UNITS: Record<string, bigint> = { p: 4096n, k: 2n ** 10n, m: 2n ** 20n, g: 2n ** 30n };
const TIME_UNITS: Record<string, bigint> = { ns: 1n, us: 1000n, ms: 10n ** 6n, s: 10n ** 9n };
const NUMBER = /^(?:(0x)[\da-f]+|\d+(p|[kmg](?:i?b)?|b)?)$/;
const DURATION = /^()\d+([num]?s)$/;

/** `64G` where that is exact, and otherwise bytes. */
export function formatSize(bytes: number): string {
  const power = [3, 2, 1].find((it) => bytes > 0 && bytes % 1024 ** it === 0) ?? 0;
  return `${bytes / 1024 ** power}${['', 'K', 'M', 'G'][power]}`;
}

export function outOfRange(kind: NumberKind, value: bigint): string {
  function show(number: bigint): string {
    if (kind.hexadecimal && number > 0n) return `0x${number.toString(16)}`;
    if (kind.sized && Number.isSafeInteger(Number(number))) return formatSize(Number(number));
    return `${number}${kind.timed ? 'ns' : ''}`;
  }
  const low = kind.lowest ? `less than ${show(kind.lowest)}` : 'negative';
  const limit = value > kind.highest ? `more than ${show(kind.highest)}` : low;
  return `${kind.noun} cannot be ${limit}, but this is ${show(value)}`;
}

function notANumber(word: Word, kind: NumberKind, scope: Scope): never {
  const { text } = word;
  const letters = /^[\p{L}_][\p{L}\p{N}_]*/u.exec(text)?.[0];
  const [, digits, unit = ''] = /^(\d+)([a-z]+)$/i.exec(text) ?? [];
  let meant: string | undefined;
  if (/^[-+*/%()\s\p{L}\p{N}_]+$/u.test(text) && letters && namesIn(scope).includes(letters))
    meant = `{${text}}`;
  else if (kind.hexadecimal && /^[\da-f]+$/i.test(text)) meant = `0x${text}`;
  else if (kind.sized && /^[pkmg]/i.test(unit)) meant = `${digits}${unit[0]}`;
  else if (kind.timed && /^\d+$/.test(text)) meant = `${text}ms`;
  if (/^\d+\.\d+[a-z]*$/i.test(text)) {
    fail(
      word,
      `expected ${kind.noun} in whole numbers, such as ${kind.example}, not ${quote(text)}`,
    );
  }
  const hint = meant ? `; did you mean ${quote(meant)}?` : '';
  return fail(word, `expected ${kind.noun} such as ${kind.example}, not ${quote(text)}${hint}`);
}

/** The template without `front` letters at its start and `back` at its end, in lower case. */
function trimmed(template: Template, front: number, back: number): Template {
  return template
    .map((part, index) => {
      if (typeof part !== 'string') return part;
      const end = index === template.length - 1 ? part.length - back : part.length;
      return part.slice(index === 0 ? front : 0, end).toLowerCase();
    })
    .filter((part) => part !== '');
}

export function parseQuantity(word: Word, kind: NumberKind, scope: Scope): Quantity {
  const template = parseTemplate(word, scope);
  const spelled = spell(template, '1')
    .toLowerCase()
    .replace(/[µμ]s$/, 'us');
  if (spelled.length > LIMIT.word_bytes)
    fail(word, `${kind.noun} is limited to ${LIMIT.word_bytes} characters`);
  if (/^-\d+$/.test(spelled) && isLiteral(template)) {
    const value = BigInt(spelled);
    return kind.lowest && kind.lowest < 0n && value >= kind.lowest
      ? value
      : fail(word, outOfRange(kind, value));
  }
  const [matched, prefix = '', suffix = ''] = (kind.timed ? DURATION : NUMBER).exec(spelled) ?? [];
  const calculated = /^\{[^}]*\}$/.test(word.text);
  if (
    !matched ||
    (suffix && !kind.sized && !kind.timed) ||
    (kind.hexadecimal && !prefix && !calculated)
  ) {
    notANumber(word, kind, scope);
  }
  const unit = (kind.timed ? TIME_UNITS[suffix] : UNITS[suffix[0] ?? '']) ?? 1n;
  if (isLiteral(template)) {
    const value = BigInt(spelled.slice(0, spelled.length - suffix.length)) * unit;
    return value >= (kind.lowest ?? 0n) && value <= kind.highest
      ? value
      : fail(word, outOfRange(kind, value));
  }
  const digits = trimmed(template, prefix.length, suffix.length);
  const [sole] = digits;
  const plain = !prefix && digits.length === 1 && sole !== undefined && typeof sole !== 'string';
  return { source: plain ? sole : { digits, base: prefix ? 16 : 10 }, unit, kind, place: word };
}

/** One side of an `if`: the only number that may be negative. */
export type Comparand = Quantity | Expression;

export function parseComparand(word: Word, scope: Scope): Comparand {
  const [sole, ...rest] = parseTemplate(word, scope);
  if (sole !== undefined && rest.length === 0) {
    if (typeof sole !== 'string') return sole;
    if (/^-?\d{1,19}$/.test(sole)) return checked(BigInt(sole), word);
  }
  return parseQuantity(word, COUNT, scope);
}

export function parseName(word: Word, scope: Scope): Name {
  const template = parseTemplate(word, scope).map((part) =>
    typeof part === 'string' ? part.normalize() : part,
  );
  const spelled = spell(template);
  if (!/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*$/u.test(spelled)) {
    fail(word, `expected a name of letters, digits, "_", "-" and ".", not ${quote(word.text)}`);
  }
  if (new TextEncoder().encode(spelled).length > LIMIT.word_bytes) {
    fail(word, `a name is limited to ${LIMIT.word_bytes} bytes`);
  }
  return { word, template };
}

export function backwardRange(first: bigint): string {
  return `this range ends before its first page, ${first}`;
}

export function parseRange(word: Word, scope: Scope): Range {
  const open = indexOutsideBraces(word, '[');
  if (open < 0) return { name: parseName(word, scope), place: word };
  const inside = slice(word, open + 1, word.length - 1);
  const colon = indexOutsideBraces(inside, ':');
  const bounds = colon < 0 ? [inside] : [slice(inside, 0, colon), slice(inside, colon + 1)];
  if (open === 0 || !word.text.endsWith(']') || bounds.some(({ text }) => text === '')) {
    fail(word, `expected a range such as heap, heap[2] or heap[0:4], not ${quote(word.text)}`);
  }
  const name = parseName(slice(word, 0, open), scope);
  const [first, end] = bounds.map((bound) =>
    // Pages below a name's start, where a stack grows.
    parseQuantity(
      bound,
      /^-\d+$/.test(bound.text) ? { ...PAGE, lowest: -PAGE.highest } : PAGE,
      scope,
    ),
  );
  if (typeof first === 'bigint' && typeof end === 'bigint' && end < first) {
    fail(inside, backwardRange(first));
  }
  return { name, place: word, first, end };
}

/** One of some fixed words, in any letter case. */
export function parseChoice<T extends string>(word: Word, choices: readonly T[], noun: string): T {
  const text = word.text.includes('{') ? spell(parseTemplate(word, NO_SCOPE)) : word.text;
  return oneOf(text, choices, noun, word);
}

export function parseProt(word: Word): bigint {
  const text = word.text.toLowerCase();
  if (text === 'none') return 0n;
  if (!/^[rwx]+$/.test(text) || new Set(text).size < text.length) {
    const letters = [...'rwx'].filter((letter) => text.includes(letter)).join('');
    const hint = didYouMean(text, ['none', letters].filter(Boolean));
    fail(word, `expected rights: "none" or letters of "rwx", not ${quote(word.text)}${hint}`);
  }
  const bit = (letter: string, flag: number): number => (text.includes(letter) ? flag : 0);
  return BigInt(bit('r', VM_FLAG.read) | bit('w', VM_FLAG.write) | bit('x', VM_FLAG.exec));
}

/** `rw-p`, as /proc/PID/maps writes a VMA's rights. */
export function formatRights(flags: number): string {
  const letter = (flag: number, text: string): string => (flags & flag ? text : '-');
  return (
    letter(VM_FLAG.read, 'r') +
    letter(VM_FLAG.write, 'w') +
    letter(VM_FLAG.exec, 'x') +
    (flags & VM_FLAG.shared ? 's' : 'p')
  );
}
