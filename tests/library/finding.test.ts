// A benchmark's answer and verdict, on figures that are worked by hand.
import { describe, expect, test } from 'vitest';
import { outcomeOf } from '../../lib/benchmark/finding.ts';
import { parseBenchmark, parseChoice, resultsOf, withScenario } from '../../lib/benchmark/index.ts';
import { BENCHMARK, FINDING, measureAll, SCENARIO } from '../support/benchmark.ts';

const read = (text) => parseBenchmark('tiny', text, () => SCENARIO);
const { finding } = read(BENCHMARK + FINDING);

/** Each pair is before and after. */
function outcome(ours, [before, after], { range, ...changes } = {}) {
  const row = {
    id: 'faults',
    simulated: { wide: ours[0], narrow: ours[1] },
    published: { wide: before, ...(typeof after === 'number' && { narrow: after }) },
    ranges: Array.isArray(after) ? { narrow: after } : {},
  };
  const lines = [{ design: { id: 'narrow' }, points: (range ?? []).map((y) => ({ y })) }];
  return outcomeOf(
    { ...finding, ...changes, range: Boolean(range) },
    { changed: {} },
    { tables: [{ id: 'totals', rows: [row] }], charts: [{ id: 'curve', lines }] },
  );
}

test.each([
  ['agrees', 'a fall of 40% against 50%, at any scale', [10, 6], [1000, 500]],
  ['direction', 'a fall of 30% against 50%', [10, 7], [1000, 500]],
  ['differs', 'a fall of 1%', [100, 99], [1000, 500]],
  ['differs', 'a fall of 8% against 50%', [100, 92], [1000, 500]],
  ['differs', 'a rise', [10, 12], [1000, 500]],
  ['direction', '34 times against 8', [34, 1], [8, 1], { measure: 'ratio' }],
  ['agrees', '9 times against 8', [9, 1], [8, 1], { measure: 'ratio' }],
  ['agrees', 'none against none', [500, 0], [undefined, 0], { measure: 'figure' }],
  ['direction', 'one against none', [500, 1], [undefined, 0], { measure: 'figure' }],
  ['agrees', 'a figure inside a range', [0, 12], [undefined, [10, 15]], { measure: 'figure' }],
  [
    'direction',
    'a range round the figure',
    [0, 12],
    [undefined, [10, 15]],
    { measure: 'figure', range: [12, 40] },
  ],
  [
    'differs',
    'a range that reaches a loss',
    [0, 12],
    [undefined, [10, 15]],
    { measure: 'figure', range: [-1, 12] },
  ],
  ['direction', 'an argument that holds', [10, 2], [], { expects: 'lower' }],
  ['differs', 'an argument that fails', [10, 2], [], { expects: 'higher' }],
])('%s: %s', (verdict, _, ours, theirs, changes) => {
  expect(outcome(ours, theirs, changes).verdict).toBe(verdict);
});

test.each([
  [[200, 90], '200 faults become 90: 55% fewer.'],
  [[2, 5], '2 faults become 5: 150% more.'],
  [[7, 7], '7 faults become 7: no fewer.'],
  [[1000, 1], '1,000 faults become 1: 99% fewer.'],
  [[0, 3], '0 faults become 3: 3 more.'],
])('the answer for %j is true', (ours, answer) => {
  expect(outcome(ours, [40, 10]).answer).toBe(answer);
});

describe('a run', () => {
  const benchmark = read(
    BENCHMARK.replace('note: Ours differ.', 'about: Always., note: Ours differ.') + FINDING,
  );
  async function results(size, given = {}) {
    const choice = parseChoice(benchmark, size, given);
    return resultsOf(benchmark, choice, await measureAll(benchmark, choice));
  }

  test('has no answer until it has finished', () => {
    expect(resultsOf(benchmark, { size: 'quick', changed: {} }, new Map()).outcome).toBeUndefined();
  });

  test("gives its own figures, and the reason only for the author's parameters", async () => {
    expect((await results('quick')).outcome).toEqual({
      answer: '20 faults become 20: no fewer.',
      verdict: 'differs',
      reason: 'The notebook has 75% fewer. A fault is a fault.',
    });
    expect((await results('quick', { pages: '1' })).outcome).toMatchObject({
      answer: '10 faults become 10: no fewer.',
      reason: expect.stringMatching(/fewer\. You changed pages, so/),
    });
  });

  test('shows a note only beside the run that it was written for', async () => {
    const note = async (...choice) => (await results(...choice)).tables[0].rows[0].note;
    expect(await note('published')).toBe('Always. Ours differ.');
    expect(await note('quick')).toBe('Always.');
    expect(await note('published', { pages: '3' })).toBe('Always.');
  });
});

test.each([
  ['totals.faults', 'totals.fautls', /^42:3: .*"fautls".*"faults"/],
  ['totals.faults', 'totals.time', /^42:3: this row lacks the published figures/],
  ['{before}', '{befor}', /^38:3: expected before, after, .*not "befor"/],
  ['{before}', '{low}', /^38:3: {low} needs "range: true"/],
  ['chart: curve', 'chart: curve\n  range: true', /^42:3: a range needs a chart with a sweep/],
])('in a finding, %s as %s is refused at its place', (right, wrong, message) => {
  expect(() => read(BENCHMARK + FINDING.replace(right, wrong))).toThrow(message);
});

test('a scenario may be written in the file, or put there with no line moved', () => {
  const alone = (text) => parseBenchmark('tiny', text, () => expect.unreachable());
  const typed = BENCHMARK.replace('tiny.scn', `|\n${SCENARIO.trimEnd().replace(/^/gm, '  ')}`);
  const put = withScenario(BENCHMARK, SCENARIO);
  expect([alone(typed).scenario, alone(put).scenario]).toEqual([SCENARIO, SCENARIO]);
  expect(put.split('\n')).toHaveLength(BENCHMARK.split('\n').length);
});
