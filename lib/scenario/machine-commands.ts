// The lines that name no process: how each is written, and what the core is given for it.
import { OPTION, SAFEGUARD, type Safeguard, TRAIT, type Verb } from '../../wasm/index.ts';
import { fail } from '../text/index.ts';
import { forTime, parseOptions, parseSample, takeSize } from './arguments.ts';
import type { Scope } from './arithmetic.ts';
import type { Arguments, Syntax } from './commands.ts';
import { parseMachineExpectation } from './expect.ts';
import { parseReferences } from './references.ts';
import { type NumberKind, parseChoice, parseName, parseQuantity, SIZE, UID } from './values.ts';
import type { WordReader } from './words.ts';

const NTH: NumberKind = { noun: 'a number', example: '1', lowest: 1n, highest: 2n ** 31n };

const OOM_SCORE_ADJ: NumberKind = {
  noun: 'an adjustment',
  example: '500',
  lowest: -1000n,
  highest: 1000n,
};

function parseSpawn(words: WordReader, scope: Scope): Arguments {
  const newProcess = parseName(words.take('a name for the process'), scope);
  const kinds = {
    uid: UID,
    cgroup: 'name',
    oom_score_adj: OOM_SCORE_ADJ,
    nice: 'flag',
    oom_disable: 'flag',
  } as const;
  const {
    uid = 1000n,
    cgroup,
    oom_score_adj: adj,
    nice,
    oom_disable,
  } = parseOptions(words, kinds, scope);
  const traits = (nice ? TRAIT.nice : 0) | (oom_disable ? TRAIT.oom_disable : 0);
  return {
    newProcess,
    group: cgroup,
    modern: adj === undefined ? undefined : 'oom_score_adj',
    operands: { value: uid, flags: BigInt(traits), offset: adj ?? 0n },
  };
}

function parseTurn(words: WordReader): Arguments {
  const names = Object.keys(SAFEGUARD) as Safeguard[];
  const name = parseChoice(words.take(names.join(' or ')), names, 'a check');
  const on = parseChoice(words.take('on or off'), ['on', 'off'], 'on or off') === 'on';
  return { operands: { flags: BigInt(SAFEGUARD[name]), value: BigInt(on) } };
}

/** Written with no process in front. */
export const MACHINE_COMMANDS = {
  spawn: {
    usage: 'spawn P [uid=N] [cgroup=G] [oom_score_adj=N] [nice] [oom_disable]',
    about: 'Start a process with an empty address space',
    parse: parseSpawn,
  },
  cgroup: {
    usage: 'cgroup G max=SIZE',
    about: 'Make a memory cgroup, whose processes may use that much RAM together',
    parse(words, scope) {
      const word = words.take('a name for the cgroup');
      const newGroup = parseName(word, scope);
      const { max = fail(word, `give the cgroup a limit, as in "cgroup ${word.text} max=16M"`) } =
        parseOptions(words, { max: SIZE }, scope);
      return { newGroup, modern: 'a cgroup', operands: { size: max } };
    },
  },
  alloc_pages: {
    usage: 'alloc_pages NAME SIZE',
    about:
      'Take frames in a row from the buddy allocator, as a driver does; rounded up to a power of two',
    parse: (words, scope) => ({
      title: parseName(words.take('a name for the block'), scope),
      operands: { size: takeSize(words, scope) },
    }),
  },
  free_pages: {
    usage: 'free_pages NAME',
    about: 'Give such a block back',
    parse: (words, scope) => ({ title: parseName(words.take('the name of a block'), scope) }),
  },
  file: {
    usage: 'file F SIZE [uid=N] [sparse]',
    about: 'Put a file on the disk; its page i holds i + 1',
    parse(words, scope) {
      const newFile = parseName(words.take('a name for the file'), scope);
      const size = takeSize(words, scope);
      const { uid = 0n, sparse } = parseOptions(words, { uid: UID, sparse: 'flag' }, scope);
      return { newFile, operands: { size, value: uid, flags: BigInt(sparse ? OPTION.sparse : 0) } };
    },
  },
  reclaim: {
    usage: 'reclaim SIZE|all',
    about: 'Scan the LRU lists until that much is freed, or evict every page that can be',
    parse(words, scope) {
      const word = words.take('a size, or "all"');
      if (/^[\d{]/.test(word.text)) return { operands: { size: parseQuantity(word, SIZE, scope) } };
      parseChoice(word, ['all'], 'a size or "all"');
      return { operands: { flags: BigInt(OPTION.all) } };
    },
  },
  sleep: {
    usage: 'sleep TIME',
    about: 'Let kswapd and the disk work for that long',
    parse: forTime,
  },
  references: {
    usage: 'references 1,2,3…',
    about: 'Give a string of page numbers to replay',
    parse: parseReferences,
  },
  turn: {
    usage: 'turn owner_check|xuid_check on|off',
    about: "Change one of the proposed MAP_NOZERO's checks, from here on",
    parse: parseTurn,
  },
  fail: {
    usage: 'fail N',
    about: "Make the next command's Nth allocation fail",
    parse: (words, scope) => ({
      operands: { value: parseQuantity(words.take('a number'), NTH, scope) },
    }),
  },
  sample: { usage: 'sample [NAME]', about: 'Note the counters and the clock', parse: parseSample },
  expect: {
    usage: 'expect COUNTER|faults|status|cgroup G FILE == VALUE',
    about: 'Check a counter, a cgroup, or how the last command went',
    parse: parseMachineExpectation,
  },
} satisfies Partial<Record<Verb, Syntax>>;

/** The lines that are not commands. */
export const KEYWORDS = {
  set: { usage: 'set KEY VALUE', about: 'Choose a setting, before the first command' },
  param: { usage: 'param NAME DEFAULT', about: 'A number for {…} that can be set from outside' },
  let: { usage: 'let NAME VALUE', about: 'Give a number a name, until the end of this block' },
  change: { usage: 'change NAME VALUE', about: 'Give a new value to an earlier let' },
  if: {
    usage: 'if A ==|!=|<|<=|>|>= B',
    about: 'Run the lines up to "else" or "end" if that holds',
  },
  else: { usage: 'else', about: 'Run the lines up to "end" if it did not' },
  repeat: { usage: 'repeat N [as i]', about: 'Run the lines up to "end" N times' },
  parallel: {
    usage: 'parallel [for TIME | schedule CPU…]',
    about: 'Up to "end", each process runs its own lines, all at once',
  },
  end: { usage: 'end', about: 'Close a repeat, an if or a parallel' },
} satisfies Record<string, Omit<Syntax, 'parse'>>;
