// What the numbers of a trace are: pages or addresses, in decimal or in hexadecimal.
import { quote } from '../text/index.ts';
import { PAGE } from './characters.ts';
import { Ambiguity, type TraceOptions } from './options.ts';

export interface Meaning {
  readonly unit: 'pages' | 'addresses';
  /** Of numbers that have no `0x`. */
  readonly base: 10 | 16;
  /** True if nothing but the numbers themselves says that they are pages. */
  readonly presumed: boolean;
}

export interface Evidence {
  readonly numbers: readonly string[];
  /** The line of the first. */
  readonly line: number;
  /** Whether each has an R or a W beside it. */
  readonly marked: boolean;
  /** What a header or a label calls them. */
  readonly named?: Meaning['unit'] | undefined;
  readonly namedBase?: Meaning['base'] | undefined;
}

/** A 48-bit address space has no higher page. */
const HIGHEST_PAGE = 2 ** 36;

/** If no more than one number in so many looks hexadecimal, those may be mistakes. */
const RARE = 20;

const looksHex = (number: string): boolean => /[a-fx]/i.test(number);
const hasHex = (numbers: readonly string[]): boolean => numbers.some(looksHex);
const isPadded = (numbers: readonly string[]): boolean => numbers.some((it) => /^0\d{3}/.test(it));

/** Why bare numbers might be addresses, if they might. */
function doubtAbout(numbers: readonly string[]): string | undefined {
  if (hasHex(numbers)) return 'are in hexadecimal';
  if (isPadded(numbers)) return 'have leading zeros';
  if (numbers.some((it) => Number(it) >= HIGHEST_PAGE)) return 'are very large';
  const aligned = numbers.every((it) => Number(it) % PAGE === 0) && numbers.some(Number);
  return aligned ? 'are all multiples of 4096' : undefined;
}

function guessUnit({ numbers, line, marked }: Evidence, options: TraceOptions): Meaning['unit'] {
  const { spell, base = 16 } = options;
  const small = numbers.every((it) => Number.parseInt(it, /x/i.test(it) ? 16 : base) < PAGE);
  const doubt = marked ? small && 'are too small to reach a second page' : doubtAbout(numbers);
  if (!doubt) return marked ? 'addresses' : 'pages';
  throw new Ambiguity(
    line,
    `are these page numbers or addresses? They ${doubt}, and could be either; choose ${spell('format', 'pages')} or ${spell('format', 'addresses')}`,
    ['format'],
  );
}

/** One slip, such as "1e5", must not change how every other number is read. */
function refuseRareHex({ numbers, line }: Evidence, { spell }: TraceOptions): void {
  const [odd, others] = [numbers.filter(looksHex), numbers.filter((it) => it !== '0')];
  if (odd.length * RARE > others.length || isPadded(numbers)) return;
  throw new Ambiguity(
    line,
    `are these numbers in decimal or in hexadecimal? Nearly all have only the digits 0 to 9, but there is ${quote(odd[0] ?? '')}; choose ${spell('base', 10)} or ${spell('base', 16)}`,
    ['base'],
  );
}

function guessBase(evidence: Evidence, unit: Meaning['unit'], options: TraceOptions): 10 | 16 {
  const { numbers, line, marked } = evidence;
  const { format, spell } = options;
  if (format === 'course') return 16;
  if (hasHex(numbers)) {
    refuseRareHex(evidence, options);
    return 16;
  }
  if (unit === 'pages') return 10;
  if (numbers.some((it) => (marked ? /^0\d{3}/ : /^0\d{5}/).test(it))) return 16;
  if (!marked || format) return 10;
  throw new Ambiguity(
    line,
    `are these addresses in decimal or in hexadecimal? They have only the digits 0 to 9; choose ${spell('base', 10)} or ${spell('base', 16)}, or ${spell('format', 'pages')} if they are page numbers`,
    ['base'],
  );
}

export function meaningOf(evidence: Evidence, options: TraceOptions): Meaning {
  const { format, pageSize } = options;
  const given = format && (format === 'pages' ? format : 'addresses');
  // A page size also turns a size of memory into frames, so it does not overrule a header.
  const chosen = given ?? evidence.named ?? (pageSize ? 'addresses' : undefined);
  const unit = chosen ?? guessUnit(evidence, options);
  const base = options.base ?? evidence.namedBase ?? guessBase(evidence, unit, options);
  return { unit, base, presumed: !chosen && unit === 'pages' };
}

/** What a number should have been, if `pageOf` has nothing for it. */
export function smallEnough(unit: Meaning['unit'], pageSize: number): string {
  if (unit === 'pages') return 'a page number below 2^53';
  return pageSize < 2 ** 11
    ? 'an address whose page number is below 2^53'
    : 'an address of at most 64 bits';
}

/** The page of an address, or nothing if that is beyond 64 bits or the page too large for a double. */
export function pageOf(address: bigint, pageSize: number): number | undefined {
  const page = Number(address / BigInt(pageSize));
  return Number.isSafeInteger(page) && address < 2n ** 64n ? page : undefined;
}
