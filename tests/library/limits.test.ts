import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { run } from '../../lib/index.ts';
import { compile, Simulator } from '../../lib/scenario/index.ts';

const slow = (name) => readFileSync(`tests/cases/scenarios/slow-${name}.scn`, 'utf8');

test.each([
  ['repeat 1000000001; end', '1:1: a loop is limited to 1,000,000,000 turns'],
  ['let n 2000000000; repeat {n}; end', '2:1: a loop is limited to 1,000,000,000 turns'],
  [
    'sample; repeat 1000000; repeat 1000000; end; end',
    '2:1: a scenario is limited to 10,000,000,000 steps',
  ],
  [
    'param n 1000000; let m {n + 1}; repeat {m}; repeat {m}; end; end',
    '3:1: a scenario is limited to 10,000,000,000',
  ],
  ['repeat 1000000 as i; repeat {i}; end; end', '1:1: a scenario is limited to 10,000,000,000'],
  ['let n 1; repeat 40; change n {2 * n}; repeat {n}; end; end', '4:1: a loop is limited to'],
  [
    'param big 1; if {big} == 1; repeat 1000000; repeat 1000000; end; end; end',
    '3:1: a scenario is limited',
  ],
  [slow('let-loops'), '2:1: a scenario is limited to 10,000,000,000'],
  [slow('compute'), '4:4: a scenario is limited to 100 days'],
  [
    'set ram 4G; repeat 200000 as i; spawn p{i}; end',
    '3:1: a scenario is limited to 100,000 processes at once',
  ],
  ['spawn p; p: mmap all 100000G r; p: rmap all', '3:4: a scenario is limited to 10,000'],
  ['file f 100000G; spawn p; p: pread f 0 100000G', '3:4: a scenario is limited to 10,000'],
  ['spawn p; repeat 600000; p: tally; end', 'a report is limited to 500,000 results'],
])('%s is refused', async (text, message) => {
  await expect(run(text.replaceAll('; ', '\n'), { state: true })).rejects.toThrow(message);
});

test('loops that a time limit or a condition may cut short are left to the run', () => {
  const long = 'repeat 1000000\nrepeat 1000000\np: compute 1ms\nend\nend';
  for (const opening of ['parallel for 1s', 'if 1 == 2', 'repeat 0'])
    expect(() => compile(`spawn p\n${opening}\n${long}\nend`)).not.toThrow();
  expect(() => compile(`spawn p\nparallel\n${long}\nend`)).toThrow('steps of work');
});

test('a count that a later line lowers is not held against a loop', () => {
  const text = 'let n 1000000\nrepeat {n}\nrepeat {n}\nend\nchange n 0\nend';
  expect(() => compile(text)).not.toThrow();
});

test('a timed block in which no time passes is refused', async () => {
  await expect(run(slow('parallel-for'))).rejects.toThrow('take no modelled time');
});

test.each([
  ['alone', 'spawn a; a: compute 100000s', 1e14],
  [
    'beside another',
    'set cpus 2; spawn a; spawn b; parallel; a: compute 9000s; b: compute 10000s; end',
    1.9e13,
  ],
])('a long computation %s takes a few operations', async (_, text, user) => {
  const simulator = await Simulator.start(compile(text.replaceAll('; ', '\n')));
  expect(simulator.run(100)).toBe(false);
  expect(simulator.machine.time().user).toBe(user);
});

test('a sleeper still preempts a long computation within a millisecond', async () => {
  const { samples } = await run(
    'spawn a; spawn b; parallel; a: compute 10s; b: sleep 3s; b: sample; end'.replaceAll(
      '; ',
      '\n',
    ),
  );
  expect(samples[0].elapsed / 1e6).toBeGreaterThan(3000);
  expect(samples[0].elapsed / 1e6).toBeLessThan(3001);
});

test('takes from anywhere in a queue give what an array would', async () => {
  const places = Array.from({ length: 200 }, (_, turn) => (turn * 7919) % (200 - turn));
  const fill =
    'spawn p\np: mmap a 200p rw\nrepeat 200 as i\np: write a[{i}] {i}\np: push q a[{i}]\nend';
  const takes = places.map((place) => `p: take b q ${place}\np: read b`);
  const { results } = await run([fill, ...takes].join('\n'), { state: true });
  const left = [...places.keys()];
  expect(results.flatMap(({ values = [] }) => values)).toEqual(
    places.flatMap((it) => left.splice(it, 1)),
  );
});
