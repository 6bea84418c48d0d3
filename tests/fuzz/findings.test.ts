// Each input here once crashed a reader, kept it busy for minutes, or got past a limit.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseBenchmark } from '../../lib/benchmark/index.ts';
import { askLesson } from '../../lib/check/index.ts';
import { NUMBER } from '../../lib/exercise/forms.ts';
import { parseSeed } from '../../lib/exercise/index.ts';
import { parseLesson } from '../../lib/lesson/index.ts';
import { elementHtml, parseSettings, readLink } from '../../lib/link/index.ts';
import { compile } from '../../lib/scenario/index.ts';
import { readTrace } from '../../lib/trace/index.ts';
import { BENCHMARK, SCENARIO } from '../support/benchmark.ts';
import { LESSON } from '../support/cli.ts';
import { attempt } from '../support/fuzz.ts';

const ACCENTS = `a${'\u0301\u0323'.repeat(200_000)}`;
const FORK = readFileSync('tests/released/lessons/fork-and-cow.md', 'utf8');

const lines = (length, line) => Array.from({ length }, (_, index) => `${line(index)}\n`).join('');
const prose = (text) => parseLesson(LESSON + text);
const yaml = (text) => parseBenchmark('it', text, () => SCENARIO);
const designs = (added) => yaml(BENCHMARK.replace('designs:\n', `designs:\n${added}`));
const trace = (...pieces) =>
  readTrace(
    (async function* () {
      for (const piece of pieces) yield Buffer.from(piece);
    })(),
  );

test.each([
  ['many CRs', () => compile(`${'\r'.repeat(200_000)}x`), '200001:1: expected a command'],
  ['many accents', () => compile(`spawn ${ACCENTS}`), 'a word is limited to 10000 characters'],
  ['a long computed number', () => compile(`let i 1\nfail ${'0'.repeat(70)}{i}`), 'limited to 64'],
  ['a setting with two "="', () => parseSettings('a=1='), 'expected KEY=VALUE'],
  ['a setting of many spaces', () => parseSettings(`a${' '.repeat(400_000)}b`), 'KEY=VALUE'],
  ['a seed of many accents', () => parseSeed(ACCENTS), 'a seed of 1 to 64'],
  ['a long lesson', () => prose('a'.repeat(2 ** 17)), 'a lesson is limited to 128 KiB'],
  ['many quotations', () => prose('> a\n\n'.repeat(2001)), 'limited to 2,000 list items'],
  ['many underlines', () => prose('a\n=\n'.repeat(2001)), 'limited to 2,000 list items'],
  ['much emphasis', () => prose('*_'.repeat(1001)), 'limited to 2,000 of the signs'],
  ['many open comments', () => prose(`a ${'<!--'.repeat(2001)}`), 'limited to 2,000 of the signs'],
  ['lists of nothing but markers', () => prose('- * '.repeat(5000)), 'limited to 32 levels'],
  ['YAML with CR line ends', () => yaml('a: 1\ra: 2'), '2:1: Map keys must be unique'],
  ['long YAML', () => yaml('#'.repeat(2 ** 17 + 1)), 'YAML is limited to 128 KiB'],
  ['deep YAML', () => yaml('['.repeat(9000)), '1:34: YAML is limited to 32 levels'],
  ['deep YAML without brackets', () => yaml('- '.repeat(9000)), 'YAML is limited to 32 levels'],
  ['many keys', () => yaml(lines(5001, (n) => `k${n}: 1`)), 'limited to 10,000 keys and values'],
  ['many aliases', () => yaml('- &a 1\n- *a\n'.repeat(101)), '202:3: YAML is limited to 100 uses'],
  [
    'aliases that double',
    () => yaml(`- &a0 [x]\n${lines(40, (n) => `- &a${n + 1} [*a${n}, *a${n}]`)}`),
    'YAML is limited to 100 uses',
  ],
  ['an alias of itself', () => yaml('&a [*a]'), '1:5: the alias "*a" is inside its own anchor'],
  ['a terminal code in YAML', () => yaml('a: "\\\x1b[2J"'), 'Invalid escape sequence \\\uFFFD'],
  [
    'many designs',
    () => designs(lines(99, (n) => `  d${n}: { label: A }`)),
    'limited to 100 entries',
  ],
  ['a design named like a method', () => designs('  toString: { label: A }\n'), 'choose another'],
  ['a terminal code in a question', () => askLesson(LESSON, '\x1b', 0), 'unexpected "\uFFFD"'],
  [
    'lists of lists',
    () => askLesson(FORK, `${'part.'.repeat(90)}now`, 0),
    'limited to 1,000,000 steps',
  ],
  [
    'a difference as a filter',
    () => askLesson(LESSON, 'command[2 - 1]', 0),
    'expected true or false',
  ],
  ['a newer link in another alphabet', () => readLink('s=3.~'), 'newer version'],
  ['a long link', () => readLink(`s=1.${'A'.repeat(2 ** 21)}`), 'the limit of 2 MiB'],
  [
    'a trace of many CRs',
    () => trace(`1\n${'\r'.repeat(300_000)}x\n`),
    '300002:1: expected a page',
  ],
  [
    'a trace of nothing but comments',
    () => trace(...Array(17).fill(`#${' '.repeat(2 ** 20)}\n`)),
    '1 KiB more for each reference',
  ],
])('%s: a prompt refusal', async (_, read, message) => {
  const refusal = await attempt(async () => {
    try {
      await read();
    } catch (error) {
      return `${error.name}: ${error.message}`;
    }
  });
  expect(refusal).toMatch(/^InputError/);
  expect(refusal).toContain(message);
});

test('an answer that is too long to be saved is not read', () => {
  expect([100, 101].map((length) => NUMBER.read('7'.padStart(length)))).toEqual(['7', undefined]);
});

test('a scenario that escaping makes longer than the limit can still be exported', () => {
  expect(elementHtml({ scenario: '<'.repeat(900_000) })).toContain('&#60;\n</mm-scope>');
});
