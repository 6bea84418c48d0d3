// The commands that give a teaching machine its contents, and which commands each machine can run.
import { OPTION, type Verb } from '../../wasm/index.ts';
import { count, fail, InputError, listOf, MAX_PROBLEMS, quote } from '../text/index.ts';
import { parseOptions } from './arguments.ts';
import type { Scope } from './arithmetic.ts';
import type { Arguments, Command, Syntax } from './commands.ts';
import { geometryOf, hasReadOnlyBit, isTeaching } from './geometry.ts';
import type { Settings } from './settings.ts';
import { COUNT, type NumberKind, parseQuantity, type Quantity, SIZE, VALUE } from './values.ts';
import type { Word, WordReader } from './words.ts';

const named = (noun: string, example: string): NumberKind => ({ ...COUNT, noun, example });
const PAGE = named('a page number', '15 or 0xf');
const FRAME = named('a frame number', '13');
const INDEX = named('an index', '2');
/** Where the core looks for each index on the way to a table. */
const PATH = ['address', 'length', 'offset', 'value'] as const;

const flagsOf = (options: { readonly?: true; invalid?: true; down?: true }): bigint =>
  BigInt(
    (options.readonly ? OPTION.read_only : 0) |
      (options.invalid ? OPTION.invalid : 0) |
      (options.down ? OPTION.down : 0),
  );

/** The words before the options. */
function leadingWords(words: WordReader): Word[] {
  const taken: Word[] = [];
  while (/^[\d{]/.test(words.peek()?.text ?? '')) taken.push(words.take('a number'));
  return taken;
}

const needed = (value: Quantity | undefined, words: WordReader, example: string): Quantity =>
  value ?? fail(words.take(example), `expected ${example}`);

function parseMap(words: WordReader, scope: Scope): Arguments {
  const offset = parseQuantity(words.take('a page number'), PAGE, scope);
  const kinds = {
    frame: FRAME,
    pages: { ...COUNT, lowest: 1n },
    value: VALUE,
    readonly: 'flag',
    invalid: 'flag',
  } as const;
  const { frame, pages = 1n, value = 0n, ...flags } = parseOptions(words, kinds, scope);
  const target = needed(
    frame ?? (flags.invalid ? 0n : undefined),
    words,
    'its frame, such as frame=13',
  );
  return { operands: { offset, target, size: pages, value, flags: flagsOf(flags) } };
}

function parseTable(words: WordReader, scope: Scope): Arguments {
  const path = leadingWords(words);
  const indices = path.map((word, level) => [
    PATH[level] ?? fail(word, `a table is reached by at most ${PATH.length} indices`),
    parseQuantity(word, INDEX, scope),
  ]);
  const { frame } = parseOptions(words, { frame: FRAME }, scope);
  const target = needed(frame, words, 'its frame, such as frame=13');
  return { operands: { ...Object.fromEntries(indices), size: BigInt(path.length), target } };
}

function parseTlb(words: WordReader, scope: Scope): Arguments {
  const [page, extra] = leadingWords(words);
  const kinds = {
    set: named('a set', '3'),
    tag: named('a tag', '3'),
    frame: FRAME,
    readonly: 'flag',
    invalid: 'flag',
  } as const;
  const { set, tag, frame, ...flags } = parseOptions(words, kinds, scope);
  if (page && (extra || set !== undefined || tag !== undefined))
    fail(extra ?? page, 'give one page number, or else set= and tag=');
  const target = needed(frame, words, 'its frame, such as frame=13');
  if (page)
    return {
      operands: { offset: parseQuantity(page, PAGE, scope), target, flags: flagsOf(flags) },
    };
  const [size, offset] = [set, tag].map((it) =>
    needed(it, words, 'a page number, or set= and tag='),
  );
  return { operands: { size, offset, target, flags: flagsOf(flags) | BigInt(OPTION.by_tag) } };
}

function parseSegment(words: WordReader, scope: Scope): Arguments {
  const offset = parseQuantity(
    words.take("a segment's number"),
    named("a segment's number", '0'),
    scope,
  );
  const kinds = { base: SIZE, limit: SIZE, down: 'flag', readonly: 'flag' } as const;
  const { base, limit, ...flags } = parseOptions(words, kinds, scope);
  const target = needed(base, words, 'its base, such as base=32K');
  return {
    operands: {
      offset,
      target,
      size: needed(limit, words, 'its limit, such as limit=2K'),
      flags: flagsOf(flags),
    },
  };
}

export const TEACHING_COMMANDS = {
  map: {
    usage: 'P: map PAGE frame=N [pages=N] [value=N] [readonly] [invalid]',
    about: 'On a teaching machine: fill in the PTE of a page',
    parse: parseMap,
  },
  table: {
    usage: 'P: table [INDEX…] frame=N',
    about:
      'On a teaching machine: say where the top table lies, or the one that those indices lead to',
    parse: parseTable,
  },
  tlb: {
    usage: 'P: tlb PAGE frame=N [readonly] [invalid], or set=N tag=N in place of PAGE',
    about: 'On a teaching machine: put a translation in the TLB',
    parse: parseTlb,
  },
  segment: {
    usage: 'P: segment N base=SIZE limit=SIZE [down] [readonly]',
    about: 'With "arch segments": fill in a segment\'s registers',
    parse: parseSegment,
  },
} satisfies Partial<Record<Verb, Syntax>>;

const OWN_VERBS: Readonly<Record<string, readonly Verb[]>> = {
  teaching: ['map', 'table', 'tlb'],
  segments: ['segment'],
};

function complaintOf({ verb, operands = {}, number }: Command, settings: Settings): string | false {
  const { arch } = settings;
  const [owner] = Object.entries(OWN_VERBS).find(([, verbs]) => verbs.includes(verb)) ?? [];
  if (owner && owner !== arch)
    return `${quote(verb)} needs "set arch ${owner}", and this machine is ${arch}`;
  if (!isTeaching(settings)) return false;
  const geometry = geometryOf(settings);
  const allowed = ['spawn', ...(OWN_VERBS[arch] ?? []), 'read', 'write', 'expect', 'sample'];
  if (!allowed.includes(verb))
    return `no kernel runs on a teaching machine, so it has no ${quote(verb)}; it has ${listOf(allowed, 'and')}`;
  if ((verb === 'read' || verb === 'write') && number === undefined)
    return `a teaching machine has no mappings, so give an address, as in "${verb} 0x3d7"`;
  if (verb === 'tlb' && geometry.tlb_ways === 0)
    return 'this machine has no TLB; set tlb_sets or tlb_ways';
  if (verb === 'table' && Number(operands.size) >= geometry.table_levels)
    return `this machine has ${count(geometry.table_levels, 'level')}, so a table is reached by at most ${count(geometry.table_levels - 1, 'index', 'indices')}`;
  return (
    verb === 'map' &&
    (Number(operands.flags) & OPTION.read_only) > 0 &&
    !hasReadOnlyBit(geometry) &&
    'an entry has no bit to spare for "readonly"; set a larger entry_size, or less ram'
  );
}

export function checkCommandsFor(settings: Settings, commands: readonly Command[]): void {
  const problems = commands.flatMap((command) => {
    const message = complaintOf(command, settings);
    const { line, column, length } = command.place;
    return message ? { place: { line, column, length }, message } : [];
  });
  if (problems.length > 0) throw new InputError(problems.slice(0, MAX_PROBLEMS));
}
