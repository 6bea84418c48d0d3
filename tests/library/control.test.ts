// The language's conditions, changing variables and queues of mappings.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { expectedSamples } from '../../lib/benchmark/samples.ts';
import { compile, runScenario } from '../../lib/scenario/index.ts';
import { complaint, everyStep, run, traced } from '../support/run.ts';
import { SEED } from '../support/scenarios.ts';

/** Scenarios here have a semicolon for each line end. */
const lines = (text) => text.replaceAll('; ', '\n');
const START = 'spawn p; p: mmap heap 4p rw at=0x10000000; ';
const valuesOf = async (text) =>
  (await run(lines(`${START}${text}; p: read heap`))).results.at(-1).values;

describe('conditions and variables', () => {
  test.each([
    ['==', [2, 1, 2, 2]],
    ['!=', [1, 2, 1, 1]],
    ['<', [1, 2, 2, 2]],
    ['<=', [1, 1, 2, 2]],
    ['>', [2, 2, 1, 1]],
    ['>=', [2, 1, 1, 1]],
  ])('%s, on negative numbers', async (operator, values) => {
    const branches = 'p: write heap[{i}] 1; else; p: write heap[{i}] 2; end';
    expect(await valuesOf(`repeat 4 as i; if {i - 2} ${operator} -1; ${branches}; end`)).toEqual(
      values,
    );
  });

  const PROGRAMS = [
    ['let n 1; repeat 4 as i; change n {n * 3}; p: write heap[{i}] {n}; end', [3, 9, 27, 81]],
    ['let n 1; repeat 2; let n 5; change n 6; end; p: write heap[0] {n}', [1, 0, 0, 0]],
    ['let n 1; if 1 == 2; let n 5; else; change n 7; end; p: write heap[0] {n}', [7, 0, 0, 0]],
    ['let n 2; repeat {n} as i; change n 9; p: write heap[{i}] {n}; end', [9, 9, 0, 0]],
    [
      'let n 0; repeat 4 as i; if {i} > 0; if {i} != 2; change n {n + i}; end; end; p: write heap[{i}] {n}; end',
      [0, 1, 1, 4],
    ],
    [
      'repeat 4 as i; p: write heap[{i}] {10 * min(i, 2) + MAX(i - 2, max(-1, 0))}; end',
      [0, 10, 20, 21],
    ],
    ['repeat 1 as i; if 1{i} == 0xa; p: write heap[{min(3, 1)}] 5; end; end', [0, 5, 0, 0]],
  ];

  test.each(PROGRAMS)('%s', async (text, values) => {
    expect(await valuesOf(text)).toEqual(values);
    expect(await valuesOf(`parallel; ${text}; end`)).toEqual(values);
  });

  test('a parallel block deals out each branch, and its changes outlast it', async () => {
    const text =
      'p: thread t; let n 0; parallel; repeat 3 as i; change n {n + 2}; if {i} == 1; t: write heap[{i}] {n}; ' +
      'else; p: write heap[{i}] {n + 10}; end; end; end; p: write heap[3] {n}';
    expect(await valuesOf(text)).toEqual([12, 4, 16, 6]);
  });

  test('the new words are still free to be names', async () => {
    const text =
      'param min 1; param length 2; spawn if; if: fork else; else: fork change; let max 3; let if 4; ' +
      'change: mmap take {min + length * (max) + if}p rw; change: push push take; ' +
      'change: take push push {length(push) - 1}; change: read push';
    expect((await run(lines(text))).results.at(-1).values).toHaveLength(11);
  });

  test('a progress bar counts the samples of the branch that will run', () => {
    const samples = (test) =>
      expectedSamples(compile(lines(`let n 0; if ${test}; sample; else; sample; sample; end`)));
    expect(['1 == 1', '1 == 2', '{n} == 0'].map(samples)).toEqual([1, 2, 2]);
  });
});

describe('queues', () => {
  const FILLED = 'repeat 4 as i; p: push q heap[{i}]; end';
  const NUMBER = 'p: write it {length(q) + 1}';

  test.each([
    [`${FILLED}; repeat 4; p: take it q; ${NUMBER}; end`, [4, 3, 2, 1]],
    [`${FILLED}; repeat 4; p: take it q {length(q) - 1}; ${NUMBER}; end`, [1, 2, 3, 4]],
    [`${FILLED}; repeat 2 as i; p: take it q {i}; ${NUMBER}; end`, [4, 0, 3, 0]],
    ['p: push q heap[1:3]; p: push r heap; p: take it q; p: write it {length(r)}', [0, 1, 1, 0]],
    // An entry keeps the address that the name had, and outlives the process that pushed it.
    [
      'p: fork c; c: push q heap[2]; c: mmap heap 1p r; c: exit; p: take it q; p: write it 8',
      [0, 0, 8, 0],
    ],
    [
      'p: thread t; parallel; t: push q heap[1]; p: sleep 1ms; ' +
        'if {length(q)} > 0; p: take it q; p: write it 5; end; end',
      [0, 5, 0, 0],
    ],
  ])('%s', async (text, values) => {
    expect(await valuesOf(text)).toEqual(values);
  });

  test('they cost the machine nothing, not even a change of address space', async () => {
    const start = `${START}spawn other; other: mmap m 1p r`;
    const { counters, time } = await run(lines(start));
    expect(await run(lines(`${start}; ${FILLED}; p: take it q`))).toMatchObject({ counters, time });
  });

  test('a process that was never born takes nothing', async () => {
    const text = `${FILLED}; fail 1; p: fork c; c: take it q 9; c: push q heap; p: write heap {length(q)}`;
    expect(await valuesOf(text)).toEqual([4, 4, 4, 4]);
  });

  test('any pushes and takes agree with an array', async () => {
    const moves = fc.array(fc.tuple(fc.nat(1), fc.option(fc.nat(), { freq: 2 })), {
      size: 'large',
    });
    const property = fc.asyncProperty(moves, async (all) => {
      const queues = [[], []];
      const taken = [];
      const text = all.map(([which, pick], page) => {
        const queue = queues[which];
        if (pick === null || queue.length < 4) {
          queue.push(page);
          return `p: push q${which} heap[${page}]`;
        }
        const index = pick % queue.length;
        taken.push(...queue.splice(index, 1));
        return `p: take it q${which} ${index}; p: read it`;
      });
      const numbered = `repeat ${all.length} as i; p: write heap[{i}] {i}; end`;
      const scenario = lines(`spawn p; p: mmap heap 1000p rw; ${numbered}; ${text.join('; ')}`);
      const { report } = await runScenario(compile(scenario), { state: true });
      expect(report.results.flatMap(({ values = [] }) => values)).toEqual(taken);
    });
    await fc.assert(property, { seed: SEED, numRuns: 10 });
  });

  // Starting each take from the front would be five billion steps.
  test('a walk along 200,000 entries is one pass', async () => {
    const text = `${START}repeat 200000; p: push q heap; end; repeat 100000 as i; p: take it q {i}; end`;
    const { report } = await runScenario(compile(lines(text)), {});
    expect(report.failures).toEqual([]);
  }, 3000);

  test('going back to a checkpoint finds the queue as it was', async () => {
    const timeline = await traced(lines(`${START}${FILLED}; p: take it q 2; p: take it q 2`));
    const [first, second] = everyStep(timeline).slice(-2);
    const address = (step) => timeline.capture([step], (_, it) => it.command().address)[0];
    expect([second, first, second].map(address)).toEqual([0x10003000n, 0x10002000n, 0x10003000n]);
  });
});

test.each([
  ['p: take it q; p: push q heap', '3:12: the queue "q" is empty'],
  ['p: push q heap; p: take it q 1', '4:12: the queue "q" ends at index 0'],
  ['p: push q heap; p: take it q {0 - length(q)}', '4:14: a place in the queue cannot be negative'],
  ['p: push live heap; repeat {length(lvie)}; end', '4:16: no queue is named "lvie"; did you mean'],
  ['p: push q{1} heap', `3:9: expected a queue's name of letters, digits and "_"`],
  ['repeat 1000001; p: push q heap; end', "4:9: a scenario's queues are limited to 1,000,000"],
  [
    Array.from({ length: 33 }, (_, index) => `p: push q${index} heap`).join('; '),
    '35:9: a scenario is limited to 32 queues',
  ],
  ['let n {min(1)}', '3:13: expected +, -, *, /, %, ^ or ",", not ")"'],
  ['let n 0; if n > 1; end', '4:4: expected a number such as 3, not "n"; did you mean "{n}"?'],
  ['if 1 = 1; end', '3:6: expected a comparison'],
  ['if 1 == 1', '3:1: expected an "end" to close this "if"'],
  ['else', '3:1: this "else" has no "if" before it'],
  ['if 1 == 1; repeat 2; else; end; end', '5:1: this "else" belongs to no "if"'],
  ['if 1 == 1; else; else; end', '5:1: the "if" on line 3 already has an "else"'],
  ['if 1 == 1; let n 1; else; change n 2; end', '6:8: no variable here is named "n"'],
  ['repeat 2 as i; change i 0; end', `4:8: "i" counts a loop's turns`],
  ['let n 0; change n {n - 1}', '4:10: a number cannot be negative'],
  ['p: push q heap; parallel; let n {length(q)}; end', '5:8: this would be worked out before'],
  [
    'p: push q heap; let n 0; parallel; if {length(q)} > 0; change n 1; p: exit; end; end',
    '6:5: this would be worked out before',
  ],
])('mistake %#', async (text, message) => {
  // With no report of each command, so that filling the queues is quick.
  const running = async () => runScenario(compile(lines(START + text)), {});
  await expect(running).rejects.toThrow(message);
});

test.each([
  ['param n 1; change n 2', '2:8: "n" is a parameter'],
  ['param n {length(q)}', '1:10: no queue exists before the first command'],
])('%s', async (text, message) => {
  expect(await complaint(lines(text))).toContain(message);
});

test('a name that is taken while a fork reclaims is not given out twice', async () => {
  const start = 'set ram 256K; set cpus 2; spawn a; spawn b; a: mmap h 44p rw; a: write h';
  expect(await complaint(lines(`${start}; parallel; a: fork c; b: fork c; end`))).toBe(
    '8:4: there is already a process named "c", from line 9',
  );
});
