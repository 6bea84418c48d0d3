// The commands that a process runs: how each is written, and what the core is given for it.
import { ADVICE, MAP_FLAG, OPTION, type Verb } from '../../wasm/index.ts';
import { fail } from '../text/index.ts';
import { forTime, parseOptions, parseSample, takeSize } from './arguments.ts';
import { queuesOf, type Scope } from './arithmetic.ts';
import type { Arguments, Syntax } from './commands.ts';
import { parseProcessExpectation } from './expect.ts';
import { parseReplay } from './references.ts';
import { TEACHING_COMMANDS } from './teaching-commands.ts';
import {
  ADDRESS,
  COUNT,
  type NumberKind,
  parseChoice,
  parseName,
  parseProt,
  parseQuantity,
  parseRange,
  SIZE,
  UID,
  VALUE,
} from './values.ts';
import type { WordReader } from './words.ts';

const takeProt = (words: WordReader): bigint => parseProt(words.take('permissions, such as rw'));

function mapFlags(given: Partial<Record<keyof typeof MAP_FLAG, unknown>>): bigint {
  const set = Object.entries(MAP_FLAG).filter(([name]) => given[name as keyof typeof MAP_FLAG]);
  return BigInt(set.reduce((flags, [, bit]) => flags | bit, 0));
}

function parseMmap(words: WordReader, scope: Scope): Arguments {
  const newLabel = parseName(words.take('a name for the mapping'), scope);
  const [size, prot] = [takeSize(words, scope), takeProt(words)];
  const firstOption = words.peek();
  const kinds = {
    shared: 'flag',
    file: 'name',
    offset: SIZE,
    at: ADDRESS,
    hint: ADDRESS,
    nozero: 'flag',
    noreserve: 'flag',
    growsdown: 'flag',
    populate: 'flag',
  } as const;
  const { file, offset = 0n, at, hint, ...given } = parseOptions(words, kinds, scope);
  if (at !== undefined && hint !== undefined) fail(firstOption, 'give at= or hint=, not both');
  const flags = mapFlags({ ...given, fixed: at !== undefined });
  return { newLabel, file, operands: { size, prot, flags, offset, target: at ?? hint ?? 0n } };
}

function parseMremap(words: WordReader, scope: Scope): Arguments {
  const newLabel = parseName(words.take('a name for the result'), scope);
  const [source, size] = [onRange(words, scope), takeSize(words, scope)];
  const { at } = parseOptions(words, { at: ADDRESS }, scope);
  const flags = mapFlags({ fixed: at !== undefined });
  return { newLabel, ...source, operands: { size, flags, target: at ?? 0n } };
}

function onRange(words: WordReader, scope: Scope): Arguments {
  return { range: parseRange(words.take('a range, such as heap or heap[0:2]'), scope) };
}

function onRangeOrByte(words: WordReader, scope: Scope): Arguments {
  const word = words.peek();
  const range = onRange(words, scope);
  if (word && /^0x([\da-f]|\{[^}]*\})+$/i.test(word.text)) {
    const byte = parseQuantity(word, ADDRESS, scope);
    return { ...range, byte, number: byte };
  }
  const numeric = word && /^(\d{1,18}|\{[^}]*\})$/.test(word.text);
  return numeric ? { ...range, number: parseQuantity(word, COUNT, scope) } : range;
}

function parsePush(words: WordReader, scope: Scope): Arguments {
  const word = words.take("a queue's name");
  return { queue: queuesOf(scope, word).pushTo(word), ...onRange(words, scope) };
}

const INDEX: NumberKind = { ...COUNT, noun: 'a place in the queue' };

function parseTake(words: WordReader, scope: Scope): Arguments {
  const newLabel = parseName(words.take('a name for the mapping'), scope);
  const word = words.take("a queue's name");
  const queue = queuesOf(scope, word).use(word);
  const index = words.optional();
  return { newLabel, queue, operands: { offset: index ? parseQuantity(index, INDEX, scope) : 0n } };
}

function parseWrite(words: WordReader, scope: Scope): Arguments {
  const range = onRangeOrByte(words, scope);
  const word = words.optional();
  if (word?.text.toLowerCase() === 'secret')
    fail(word, 'expected a value first, as in 31337 secret');
  const value = word ? parseQuantity(word, VALUE, scope) : 1n;
  const { secret } = parseOptions(words, { secret: 'flag' }, scope);
  if (secret && value === 0n) fail(word, '0 cannot be a secret, since every cleared page holds it');
  return { ...range, operands: { value, flags: BigInt(secret ? OPTION.secret : 0) } };
}

function parseBrk(words: WordReader, scope: Scope): Arguments {
  const newLabel = parseName(words.take('a name for the heap'), scope);
  const size = takeSize(words, scope);
  const { nozero, at } = parseOptions(words, { nozero: 'flag', at: ADDRESS }, scope);
  const flags = mapFlags({ nozero, fixed: at !== undefined });
  return { newLabel, operands: { size, flags, target: at ?? 0n } };
}

function parseFree(words: WordReader, scope: Scope): Arguments {
  const word = words.take('the name of a block');
  return { range: { name: parseName(word, scope), place: word } };
}

const ADVICES = Object.keys(ADVICE) as (keyof typeof ADVICE)[];

const NOZERO = 'nozero, a proposal that Linux never took, may skip clearing its frames';

/** Written `P: verb …`. */
export const PROCESS_COMMANDS = {
  mmap: {
    usage:
      'P: mmap NAME SIZE PROT [shared] [file=F] [offset=SIZE] [at=ADDR] [hint=ADDR] [growsdown] [populate] [nozero] [noreserve]',
    about: `Map memory: private and anonymous unless told. ${NOZERO}`,
    parse: parseMmap,
  },
  munmap: { usage: 'P: munmap RANGE', about: 'Remove a mapping, or part of one', parse: onRange },
  mprotect: {
    usage: 'P: mprotect RANGE PROT',
    about: "Change a range's rights",
    parse: (words, scope) => ({ ...onRange(words, scope), operands: { prot: takeProt(words) } }),
  },
  mremap: {
    usage: 'P: mremap NAME RANGE SIZE [at=ADDR]',
    about: 'Resize or move a range',
    parse: parseMremap,
  },
  madvise: {
    usage: `P: madvise RANGE ${ADVICES.join('|')}`,
    about: 'Drop the pages, at once or when reclaim wants them; or ask for or against huge pages',
    parse(words, scope) {
      const range = onRange(words, scope);
      const advice = parseChoice(words.take('advice, such as "dontneed"'), ADVICES, 'advice');
      return { ...range, operands: { value: BigInt(ADVICE[advice]) } };
    },
  },
  malloc: {
    usage: 'P: malloc NAME SIZE',
    about: "Get a block from a model of glibc's allocator; NAME is the pages that it lies in",
    parse: (words, scope) => ({
      newLabel: parseName(words.take('a name for the block'), scope),
      operands: { size: takeSize(words, scope) },
    }),
  },
  free: { usage: 'P: free NAME', about: 'Give a block back to malloc', parse: parseFree },
  read: { usage: 'P: read RANGE|ADDR', about: 'Read each page, or one byte', parse: onRangeOrByte },
  write: {
    usage: 'P: write RANGE|ADDR [VALUE [secret]]',
    about: 'Write a number to each page; a secret raises an alarm if another uid reads it',
    parse: parseWrite,
  },
  touch: { usage: 'P: touch RANGE', about: 'Write each page without changing it', parse: onRange },
  fetch: { usage: 'P: fetch RANGE', about: 'Fetch an instruction from each page', parse: onRange },
  pread: {
    usage: 'P: pread F OFFSET SIZE',
    about: 'Read a file through the page cache',
    parse: (words, scope) => ({
      file: parseName(words.take("a file's name"), scope),
      operands: { offset: takeSize(words, scope), size: takeSize(words, scope) },
    }),
  },
  fork: {
    usage: 'P: fork CHILD [or_exit]',
    about: 'Make a child with a copy-on-write image of this process',
    parse(words, scope) {
      const newProcess = parseName(words.take('a name for the child'), scope);
      const { or_exit } = parseOptions(words, { or_exit: 'flag' }, scope);
      return { newProcess, operands: { flags: BigInt(or_exit ? OPTION.or_exit : 0) } };
    },
  },
  thread: {
    usage: 'P: thread T',
    about: 'Start a thread, which shares this address space',
    parse: (words, scope) => ({
      newProcess: parseName(words.take('a name for the thread'), scope),
    }),
  },
  exec: { usage: 'P: exec', about: 'Start again with an empty address space', parse: () => ({}) },
  brk: {
    usage: 'P: brk NAME SIZE [at=ADDR] [nozero]',
    about: `Make the heap this large. ${NOZERO}`,
    parse: parseBrk,
  },
  setuid: {
    usage: 'P: setuid N',
    about: 'Become another user, which only uid 0 may do',
    parse: (words, scope) => ({
      operands: { value: parseQuantity(words.take('a uid'), UID, scope) },
    }),
  },
  ptrace: {
    usage: 'P: ptrace OTHER RANGE',
    about: "Read each page of another process's range, as a debugger does",
    parse: (words, scope) => ({
      tracee: parseName(words.take('the process to look into'), scope),
      ...onRange(words, scope),
    }),
  },
  truncate: {
    usage: 'P: truncate F SIZE',
    about: "Change a file's size",
    parse: (words, scope) => ({
      file: parseName(words.take("a file's name"), scope),
      operands: { size: takeSize(words, scope) },
    }),
  },
  remap_file_pages: {
    usage: 'P: remap_file_pages RANGE OFFSET',
    about: 'Show another part of its file in a range of a shared mapping',
    parse: (words, scope) => ({
      ...onRange(words, scope),
      operands: { offset: takeSize(words, scope) },
    }),
  },
  push: {
    usage: 'P: push Q RANGE',
    about: 'Note a range at the back of a queue of mappings',
    parse: parsePush,
  },
  take: {
    usage: 'P: take NAME Q [INDEX]',
    about: 'Take a mapping out of a queue and name it; 0, the default, is the oldest',
    parse: parseTake,
  },
  replay: {
    usage: 'P: replay POLICY FRAMES [mapped]',
    about:
      'Count the misses of the latest references, with so many frames, under a policy such as fifo, lru, clock, opt or linux',
    parse: parseReplay,
  },
  tally: {
    usage: 'P: tally',
    about: 'Add one to the counter "tally", as for a job done',
    parse: () => ({}),
  },
  wait: { usage: 'P: wait', about: 'Sleep until all its children have exited', parse: () => ({}) },
  mlock: {
    usage: 'P: mlock RANGE',
    about: 'Bring pages into RAM and keep them there',
    parse: onRange,
  },
  munlock: { usage: 'P: munlock RANGE', about: 'Let them be evicted again', parse: onRange },
  compute: { usage: 'P: compute TIME', about: 'Use a CPU for that long', parse: forTime },
  sleep: { usage: 'P: sleep TIME', about: 'Use no CPU for that long', parse: forTime },
  sample: {
    usage: 'P: sample [NAME]',
    about: "Note the counters, in this process's turn",
    parse: parseSample,
  },
  exit: { usage: 'P: exit', about: 'End the process', parse: () => ({}) },
  rmap: {
    usage: 'P: rmap RANGE',
    about: "Find everyone who maps each page's frame",
    parse: onRange,
  },
  expect: {
    usage: 'P: expect value|mapcount|list RANGE == VALUE, or P: expect vmas|rss|pss|uss == N',
    about: 'Check something about this process',
    parse: parseProcessExpectation,
  },
  ...TEACHING_COMMANDS,
} satisfies Partial<Record<Verb, Syntax>>;
