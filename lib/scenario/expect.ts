// `expect` lines: how they are written, and what is said when one does not hold.
import {
  COUNTER_NAMES,
  type CounterName,
  LRU_LIST,
  OPTION,
  OUTCOME,
  STATUS,
  SUBJECT,
  type UnmetRecord,
} from '../../wasm/index.ts';
import { fail } from '../text/index.ts';
import type { Scope } from './arithmetic.ts';
import { CGROUP_PATHS } from './cgroups.ts';
import type { Arguments } from './commands.ts';
import {
  COUNT,
  parseChoice,
  parseName,
  parseQuantity,
  parseRange,
  type Quantity,
  SIZE,
} from './values.ts';
import type { WordReader } from './words.ts';

const { less, equal, greater } = OUTCOME;
const COMPARISONS = {
  '==': equal,
  '!=': less | greater,
  '<': less,
  '<=': less | equal,
  '>': greater,
  '>=': greater | equal,
};
const OPERATORS = Object.keys(COMPARISONS) as (keyof typeof COMPARISONS)[];

/** No command ends with EINTR, which is the last. */
export const STATUSES = Object.keys(STATUS).slice(0, STATUS.EINTR) as (keyof typeof STATUS)[];
const LISTS = Object.keys(LRU_LIST) as (keyof typeof LRU_LIST)[];
export const MACHINE_SUBJECTS = ['status', 'faults', ...COUNTER_NAMES] as const;
export const PROCESS_SUBJECTS = ['value', 'mapcount', 'list', 'vmas', 'rss', 'pss', 'uss'] as const;

const isSize = (subject: string): boolean => ['rss', 'pss', 'uss'].includes(subject);
const isPaged = (subject: string): boolean => ['value', 'mapcount', 'list'].includes(subject);

export function parseComparison(words: WordReader, allowed = OPERATORS): bigint {
  const word = words.take('a comparison, such as ==');
  return BigInt(COMPARISONS[parseChoice(word, allowed, 'a comparison')]);
}

export function holds(left: bigint, comparison: bigint, right: bigint): boolean {
  const outcome = left === right ? equal : left < right ? less : greater;
  return (Number(comparison) & outcome) !== 0;
}

function parseTest(words: WordReader, scope: Scope): { comparison: bigint; value: Quantity } {
  const comparison = parseComparison(words);
  return { comparison, value: parseQuantity(words.take('a number'), COUNT, scope) };
}

function parseCgroupExpectation(words: WordReader, scope: Scope): Arguments {
  const group = parseName(words.take("a cgroup's name"), scope);
  const what = 'a figure, such as memory.current';
  const counter = BigInt(CGROUP_PATHS.indexOf(parseChoice(words.take(what), CGROUP_PATHS, what)));
  const comparison = parseComparison(words);
  const value = parseQuantity(words.take('a number or a size'), SIZE, scope);
  return { group, operands: { subject: BigInt(SUBJECT.cgroup), counter, comparison, value } };
}

export function parseMachineExpectation(words: WordReader, scope: Scope): Arguments {
  const word = words.take('a counter, "faults" or "status"');
  if (word.text.toLowerCase() === 'cgroup') return parseCgroupExpectation(words, scope);
  if (PROCESS_SUBJECTS.some((subject) => subject === word.text)) {
    fail(word, `${word.text} belongs to a process; did you mean "P: expect ${word.text} …"?`);
  }
  const name = parseChoice(word, MACHINE_SUBJECTS, 'a counter, "faults" or "status"');
  if (name === 'status') {
    const comparison = parseComparison(words, ['==', '!=']);
    const value = BigInt(STATUS[parseChoice(words.take('a status'), STATUSES, 'a status')]);
    return { operands: { subject: BigInt(SUBJECT.status), comparison, value } };
  }
  const subject = BigInt(name === 'faults' ? SUBJECT.faults : SUBJECT.counter);
  const counter = BigInt(Math.max(0, COUNTER_NAMES.indexOf(name as CounterName)));
  return { operands: { subject, counter, ...parseTest(words, scope) } };
}

export function parseProcessExpectation(words: WordReader, scope: Scope): Arguments {
  const name = parseChoice(words.take('what to check'), PROCESS_SUBJECTS, 'what to check');
  const range = isPaged(name) ? parseRange(words.take('a range'), scope) : undefined;
  const subject = BigInt(SUBJECT[name]);
  if (isSize(name)) {
    const comparison = parseComparison(words);
    const word = words.take('a number of pages, or a size such as 8K');
    // With no unit, it is pages.
    const sized = /[kmgp](i?b)?$/i.test(word.text);
    const value = parseQuantity(word, sized ? SIZE : COUNT, scope);
    return { operands: { subject, comparison, value, flags: BigInt(sized ? OPTION.byte : 0) } };
  }
  if (name !== 'list') return { range, operands: { subject, ...parseTest(words, scope) } };
  const comparison = parseComparison(words, ['==', '!=']);
  const value = BigInt(LRU_LIST[parseChoice(words.take('a list'), LISTS, 'a list')]);
  return { range, operands: { subject, comparison, value } };
}

export function describeUnmet(unmet: UnmetRecord, { operands = {} }: Arguments): string {
  const { subject, page, mapped } = unmet;
  const words = { status: STATUSES, list: LISTS }[subject as string];
  const names = { counter: COUNTER_NAMES, cgroup: CGROUP_PATHS }[subject as string];
  const name = names?.[Number(operands.counter)] ?? subject;
  const operator = OPERATORS.find((it) => BigInt(COMPARISONS[it]) === operands.comparison);
  const size = (bytes: number): string => (operands.flags ? `${bytes / 1024}K` : `${bytes / 4096}`);
  const show = (value: bigint): string =>
    isSize(subject) ? size(Number(value)) : (words?.[Number(value)] ?? String(value));
  const found = mapped
    ? `it is ${show(unmet.actual)}${isPaged(subject) ? ` at page ${page}` : ''}`
    : 'the process or its page is not there';
  return `expected ${name} ${operator} ${show(unmet.expected)}, but ${found}`;
}
