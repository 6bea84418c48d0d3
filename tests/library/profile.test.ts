import { expect, test } from 'vitest';
import { abridge, parseBenchmark, resultsOf, toCsv, toJson } from '../../lib/benchmark/index.ts';
import { BENCHMARK, measureAll, PROFILE, SCENARIO } from '../support/benchmark.ts';

const QUICK = { size: 'quick', changed: {} };

function edited(from = '', to = '') {
  expect(PROFILE).toContain(from);
  return parseBenchmark('tiny', BENCHMARK + PROFILE.replace(from, to), () => SCENARIO);
}

async function run(benchmark) {
  const measured = await measureAll(benchmark, QUICK);
  const [profile] = resultsOf(benchmark, QUICK, measured).profiles;
  return { measured, profile, wide: profile.rankings[0] };
}

const sum = (slices, key) => slices.reduce((total, it) => total + it[key], 0);

test('a profile ranks all the system time between its samples', async () => {
  const { measured, wide } = await run(edited());
  const [{ samples }] = measured.values();
  // 20 pages, and 3 page tables below the top one, which the spawn had made.
  expect(wide.functions.slice(0, 2)).toMatchObject([
    { name: 'clear_page', rank: 1, seconds: (23 * 900) / 1e9 },
    { name: 'do_page_fault', rank: 2, seconds: (20 * 650) / 1e9 },
  ]);
  const system = samples.at(-1).time.system - samples[0].time.system;
  expect(sum(wide.functions, 'seconds') * 1e9).toBeCloseTo(system);
  expect(sum([...wide.functions, wide.user], 'percent')).toBeCloseTo(100);
  expect(samples.filter((it) => it.profile).map((it) => it.name)).toEqual(['begin', 'end']);
});

test('with no first sample it starts at the boot', async () => {
  const { wide } = await run(edited('from: begin, '));
  expect(wide.functions.map((it) => it.name)).toContain('copy_process');
});

test.each([
  ['clear_page', ['clear_page', 'do_page_fault']],
  ['set_pte', ['clear_page', 'do_page_fault', 'set_pte']],
  ['spin_lock', ['clear_page', 'do_page_fault', 'spin_lock']],
])('the highlighted %s is shown once, and no time is lost', async (name, names) => {
  const { profile, wide } = await run(edited('alloc_page', name));
  const { shown, rest } = abridge(profile, wide);
  expect(shown.map((it) => it.name)).toEqual(names);
  expect(sum([...shown, rest, wide.user], 'percent')).toBeCloseTo(100);
});

test('a design has no ranking until its last sample is taken', async () => {
  const benchmark = edited();
  const { measured } = await run(benchmark);
  const [[key, whole]] = measured;
  measured.set(key, { ...whole, samples: whole.samples.slice(0, -1), finished: false });
  const [{ rankings }] = resultsOf(benchmark, QUICK, measured).profiles;
  expect(rankings.map((it) => it.design.id)).toEqual(['narrow']);
});

test('the files hold every function', async () => {
  const benchmark = edited();
  const { measured, wide } = await run(benchmark);
  const [profile] = JSON.parse(toJson(benchmark, QUICK, measured)).profiles;
  expect(profile).toMatchObject({ id: 'kernel', kind: 'modelled', highlight: 'alloc_page' });
  expect(profile.rankings[0]).toMatchObject({ design: 'wide', functions: wide.functions });
  const csv = toCsv(benchmark, QUICK, measured);
  expect(csv).toContain('kernel,do_page_fault,wide,modelled,quick,2,0.000013,s\r\n');
  expect(csv).toContain('kernel,user time,narrow,modelled,quick,,');
});

test.each([
  ['to: end', 'to: ends', '37:46: no sample of the scenario is named "ends"; did you mean "end"?'],
  ['from: begin', 'from: x', 'no sample of the scenario is named "x"; there are begin and end'],
  ['from: begin', 'from: end', 'expected a later sample than "from"'],
  ['to: end, ', '', '"to" is missing'],
  [
    'alloc_page',
    'clearpage',
    'no kernel function is named "clearpage"; did you mean "clear_page"?',
  ],
  ['top: 2', 'top: 0', 'expected at least 1'],
  ['kernel:', 'totals:', '37:3: a chart or a table is named "totals" too'],
])('a profile with %j as %j is refused', (from, to, message) => {
  expect(() => edited(from, to)).toThrow(message);
});
