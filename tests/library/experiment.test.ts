// Charts of a scenario that has no benchmark file.
import { expect, test } from 'vitest';
import {
  benchmarkOf,
  EXPERIMENT,
  experimentJobs,
  Meter,
  resultsOf,
} from '../../lib/benchmark/index.ts';
import { compile } from '../../lib/scenario/index.ts';

const scenario = 'param pages 3\nset ram 256M\nspawn p\np: mmap h {pages}p rw\nsample\np: write h';
const own = { id: 'own', label: '', settings: {} };

async function lines(experiment) {
  const benchmark = benchmarkOf({ scenario, designs: [own], quantity: 'pgfault', ...experiment });
  const measured = new Map();
  for (const { key, overrides, automatic } of experimentJobs(benchmark)) {
    const meter = await Meter.start(compile(scenario, overrides), automatic);
    while (meter.advance());
    measured.set(key, meter.measurement);
  }
  return resultsOf(benchmark, EXPERIMENT, measured).charts[0].lines.map(({ points }) => points);
}

test('over time, a short run shows every fault', async () => {
  const [points] = await lines({});
  expect([...new Set(points.map(({ y }) => y))]).toEqual([0, 1, 2, 3]);
});

test('a long run keeps a few hundred points, evenly spread, and its last', async () => {
  const [points] = await lines({ designs: [{ ...own, settings: { pages: '50000' } }] });
  expect(points.length).toSatisfy((it) => it > 150 && it < 303);
  expect(points.at(-1).y).toBe(50_000);
  expect(Math.max(...points.slice(1).map(({ y }, index) => y - points[index].y))).toBeLessThan(
    50_000 / 100,
  );
});

test('a sweep runs each design at each value, in rising order', async () => {
  const designs = [own, { id: 'other', label: '', settings: { arch: 'i386' } }];
  const sweep = { parameter: 'pages', values: '600, 1' };
  const pairs = (await lines({ designs, sweep, quantity: 'nr_anon_pages' })).map((it) =>
    it.map(({ x, y }) => `${x}: ${y}`),
  );
  expect(pairs).toEqual(Array(2).fill(['1: 1', '600: 600']));
});

test.each([
  ['1 two', /whole number, not "two"/],
  ['', /from 1 to 100 values/],
  ['1,000 2,000', /could part two values or mark thousands/],
])('the values %j are refused', (values, message) =>
  expect(lines({ sweep: { parameter: 'pages', values } })).rejects.toThrow(message),
);

test('a run in the memory of another gives the samples and the state of a fresh one', async () => {
  const pressed = (settings) =>
    compile(`set ram 4M\nset swap 16M\nset cpus 2\n${settings}\nfile f 300p\nspawn p
      p: mmap h 900p rw\np: mmap v 300p r file=f\np: write h\nsample\np: fork c
      parallel\np: read v\nc: write h\nend\nsample end`);
  const finish = async (program, spent) => {
    const meter = await Meter.start(program, false, spent);
    while (meter.advance());
    return meter;
  };
  let spent = await finish(pressed('set rmap pte_chain'));
  for (const settings of ['set allocator buddy', 'set arch armv7', 'set rmap none']) {
    const fresh = await finish(pressed(settings));
    spent = await finish(pressed(settings), spent);
    expect(fresh.measurement.samples.at(-1).counters.pswpout).toBeGreaterThan(0);
    expect(spent.measurement).toEqual(fresh.measurement);
    // The third span is the heap, where stopped stacks leave bytes that nothing reads.
    const [ours, theirs] = [spent, fresh].map((it) =>
      it
        .save()
        .state.slice(0, 2)
        .map(({ bytes }) => bytes),
    );
    expect(Buffer.concat(ours).equals(Buffer.concat(theirs))).toBe(true);
  }
});
