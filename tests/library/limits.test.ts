import { expect, test } from 'vitest';
import { run } from '../../wasm/src/index.ts';
import { compile } from '../../wasm/src/scenario/compile.ts';

test.each([
  ['repeat 1000000001; end', '1:1: a loop is limited to 1,000,000,000 turns'],
  ['let n 2000000000; repeat {n}; end', '2:1: a loop is limited to 1,000,000,000 turns'],
  [
    'sample; repeat 1000000; repeat 1000000; end; end',
    '2:1: a scenario is limited to 10,000,000,000 steps',
  ],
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
