// Damaged copies of real input, and what every reader must do with them.
import { createContext, Script } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../lib/text/index.ts';
import { SEED } from './scenarios.ts';

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
/** Of the processor's time, which a busy machine does not stretch. */
const PROMPT_MS = 3000;
const CHARACTERS_PER_MS = 500;
const HANG_MS = 30_000;
/** The lengths that a piece is repeated to, which shows up recursion and quadratic time. */
const STRETCHES = SECONDS
  ? [40, 600, 9000, 60_000, 250_000, 1_000_000, 4_000_000]
  : [40, 600, 9000];

const AWKWARD = [
  ...'{}[]()<>:;,.=#*_-+/\\%^&|!?@$~`\'" \t\r\n\0\x1b\x9b\u00a0\u200b\u202e\u2028\ufeff\ud800éİ😀',
  ...[
    '\r\n',
    '\n\n',
    '\u0301\u0323',
    '0',
    '-1',
    '1.5',
    '1e999',
    '0x',
    '4294967296',
    '18446744073709551616',
  ],
  ...['__proto__', 'constructor', 'toString', 'null', 'NaN'],
];

const EDITS = {
  insert: (text, at, piece) => text.slice(0, at) + piece + text.slice(at),
  remove: (text, at, piece) => text.slice(0, at) + text.slice(at + piece.length),
  replaceWord: (text, at, piece) => text.slice(0, at) + text.slice(at).replace(/\w+/, () => piece),
  rename(text, at, piece) {
    const [word] = /\b[a-z]\w+/.exec(text.slice(at)) ?? [];
    return word && text.length + piece.length < 20_000 ? text.replaceAll(word, () => piece) : text;
  },
  cut: (text, at) => text.slice(0, at),
};

/** Real samples with a few edits each, runs of their words, and plain noise. */
export function damaged(samples, extras = []) {
  const from = (list) => fc.nat(list.length - 1).map((index) => list[index]);
  const found = (pattern) => from([...new Set(samples.flatMap((it) => it.match(pattern) ?? []))]);
  const word = fc.oneof(from([...AWKWARD, ...extras]), found(/\w+|\S/g));
  const piece = fc.oneof(word, word, found(/.+\n?/g), fc.string({ maxLength: 6 }));
  const stretched = fc
    .tuple(fc.array(piece, { minLength: 1, maxLength: 3 }), from(STRETCHES))
    .map(([pieces, length]) => ''.padEnd(length, pieces.join('')));
  const edit = fc.tuple(
    from(Object.values(EDITS)),
    fc.noBias(fc.nat()),
    fc.oneof({ arbitrary: piece, weight: 12 }, { arbitrary: stretched, weight: 1 }),
  );
  const edited = fc
    .tuple(from(samples), fc.array(edit, { minLength: 1, maxLength: 3 }))
    .map(([sample, edits]) =>
      edits.reduce(
        (text, [apply, at, added]) => apply(text, at % (text.length + 1), added),
        sample,
      ),
    );
  const words = fc.array(word).map((list) => list.join(''));
  return fc.oneof({ arbitrary: edited, weight: 8 }, words, fc.string({ unit: 'binary' }));
}

const [context, call] = [createContext({}), new Script('work()')];

/** No timer can end a loop that never yields, but a script's own timeout can. */
function watched(work) {
  context.work = work;
  return call.runInContext(context, { timeout: HANG_MS });
}

function expectPlaced({ problems }, text) {
  expect(problems.length).toBeGreaterThan(0);
  const lines = text?.split(/\r\n|\r|\n/);
  for (const { message, place } of problems) {
    expect(message.length).toBeLessThan(5000);
    expect(message).toMatch(/^[\P{Cc}\n]+$/u);
    if (!place || !lines) continue;
    expect(Math.min(place.line, place.column)).toBeGreaterThan(0);
    expect(place.line).toBeLessThanOrEqual(lines.length);
    if (!text.includes('\r\r'))
      expect(place.column + place.length).toBeLessThanOrEqual(lines[place.line - 1].length + 1);
  }
}

/** What `read` gives; or nothing, if it refuses with a short, printable message placed in `text`. */
export async function attempt(read, text) {
  const start = process.cpuUsage();
  const result = await (async () => watched(read))().catch((error) => {
    if (!(error instanceof InputError)) throw error;
    expectPlaced(error, text);
  });
  expect(process.cpuUsage(start).user / 1000, 'milliseconds taken').toBeLessThan(
    PROMPT_MS + (text?.length ?? 0) / CHARACTERS_PER_MS,
  );
  return result;
}

const abridged = (input) =>
  JSON.stringify(input)
    .replace(/(.{1,200}?)\1{9,999}/g, '«$1»')
    .replace(/(«.{1,200}?»)\1+/g, '$1')
    .slice(0, 9000);

/** Each target is a test: `[runs, arbitrary, property]`. With FUZZ_SECONDS they share that time. */
export function fuzz(targets) {
  const share = (1000 * SECONDS) / Object.keys(targets).length;
  for (const [name, [numRuns, arbitrary, property]] of Object.entries(targets)) {
    test(name, { timeout: share + 2 * HANG_MS }, async () => {
      const extent = SECONDS
        ? { numRuns: 1e9, interruptAfterTimeLimit: share }
        : { numRuns, seed: SEED };
      // Shrinking a slow case would take minutes.
      const { failed, counterexample, errorInstance, seed } = await fc.check(
        fc.asyncProperty(arbitrary, async (input) => void (await property(input))),
        { ...extent, endOnFailure: true },
      );
      if (!failed || !counterexample) return;
      throw new Error(`seed ${seed}, with «repeated» text: ${abridged(counterexample[0])}`, {
        cause: errorInstance,
      });
    });
  }
}
