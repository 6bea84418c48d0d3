// The commands that replay a string of page references, and that string as the core reads it.

import { OPTION, POLICY_ID } from '../../wasm/index.ts';
import { fail, quote } from '../text/index.ts';
import type { Scope } from './arithmetic.ts';
import type { Arguments, References } from './commands.ts';
import { POLICIES, policyId } from './policies.ts';
import { COUNT, type NumberKind, parseChoice, parseQuantity } from './values.ts';
import { slice, type WordReader } from './words.ts';

/** The core keeps a word for every number up to the highest. */
const MAX_PAGE = 65_535;
const FRAMES: NumberKind = {
  ...COUNT,
  noun: 'a number of frames',
  example: '3',
  lowest: 1n,
  highest: 2n ** 31n,
};

export function parseReferences(words: WordReader): Arguments {
  const numbers = [words.take('page numbers, such as 1,2,3'), ...words.rest()].flatMap((word) =>
    [...word.text.matchAll(/[^,]+/g)].map(({ 0: text, index }) =>
      /^\d+$/.test(text) && Number(text) <= MAX_PAGE
        ? Number(text)
        : fail(
            slice(word, index, index + text.length),
            `expected a page number from 0 to ${MAX_PAGE}, not ${quote(text)}`,
          ),
    ),
  );
  if (numbers.length === 0) words.take('page numbers, such as 1,2,3');
  const pages = 1 + numbers.reduce((most, it) => Math.max(most, it), 0);
  return { references: { count: numbers.length, pages, chunks: [Uint32Array.from(numbers)] } };
}

export function parseReplay(words: WordReader, scope: Scope): Arguments {
  const policy = parseChoice(words.take('a policy, such as lru'), POLICIES, 'a policy');
  const size = parseQuantity(words.take('a number of frames'), FRAMES, scope);
  const mapped = words.optional();
  if (mapped) parseChoice(mapped, ['mapped'], 'an option');
  if (mapped && policy !== 'linux') fail(mapped, 'only linux tells mapped pages from others');
  return {
    operands: {
      value: BigInt(POLICY_ID[policyId(policy)]),
      size,
      flags: BigInt(mapped ? OPTION.mapped : 0),
    },
  };
}

/** `code`, and after it a `struct references`. */
export function withReferences(
  code: ArrayLike<bigint>,
  { count, pages, chunks }: References,
): BigInt64Array {
  const words = new BigInt64Array(code.length + 2 + Math.ceil(count / 2));
  words.set(code);
  words.set([BigInt(count), BigInt(pages)], code.length);
  const each = new Uint32Array(words.buffer, (code.length + 2) * 8);
  let at = 0;
  for (const chunk of chunks) {
    each.set(chunk, at);
    at += chunk.length;
  }
  return words;
}
