import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  caveatOf,
  cellsOf,
  formatFigure,
  jobsOf,
  parseBenchmark,
  parseChoice,
  progressOf,
  resultsOf,
  toCsv,
  toJson,
  withOverrides,
} from '../../lib/benchmark/index.ts';
import { expectedSamples } from '../../lib/benchmark/samples.ts';
import { compile } from '../../lib/scenario/index.ts';
import { filesUnder } from '../../scripts/lib/files.ts';
import { BENCHMARK, measureAll, SCENARIO } from '../support/benchmark.ts';

const QUICK = { size: 'quick', changed: {} };

function edited(from = '', to = '', scenario = SCENARIO) {
  expect(BENCHMARK).toContain(from);
  return parseBenchmark('tiny', BENCHMARK.replace(from, to), () => scenario);
}

const run = async (benchmark, choice = QUICK) =>
  resultsOf(benchmark, choice, await measureAll(benchmark, choice));
const pairs = ({ points }) => points.map(({ x, y }) => `${x}:${y}`).join(' ');

describe('figures', () => {
  test('a table has each design, and marks what uses time', async () => {
    const [table] = (await run(edited())).tables;
    const [faults, tables, time] = table.rows;
    expect(faults).toMatchObject({ kind: 'counted', simulated: { wide: 20, narrow: 20 } });
    expect(tables).toMatchObject({ label: 'tables', simulated: { wide: 4, narrow: 2 } });
    expect(time.kind).toBe('modelled');
    expect(time.simulated.wide).toBeCloseTo(8, 2);
    expect(cellsOf(table, faults, edited().designs)).toEqual([
      { kind: 'published', cells: ['40', '10', '0.25'] },
      { kind: 'counted', cells: ['20', '20', '1'] },
    ]);
  });

  test('a curve has a point for each unnamed sample, and a sweep one for each run', async () => {
    const [curve, sweep] = (await run(edited())).charts;
    expect(curve.lines.map(pairs)).toEqual(['1:2 2:4 3:6 4:8', '1:2 2:4 3:6 4:8']);
    expect(curve.published.map(pairs)).toEqual(['1:3 2:5']);
    expect(sweep.lines.map(pairs)).toEqual(['4:10 8:20 12:30']);
    expect(sweep.band).toEqual({ label: 'Middle', kind: 'counted', from: 2, to: 10 });
  });

  test('the size and the parameters reach the run, and those worked out from them', async () => {
    const benchmark = edited();
    const { tables, charts } = await run(
      benchmark,
      parseChoice(benchmark, 'published', { pages: '3' }),
    );
    expect(tables[0].rows[0].simulated.wide).toBe(45);
    expect(pairs(charts[1].lines[0])).toBe('10:30');
  });

  test.each([
    ['2 + 3 * 4 - 6 / 4', 12.5],
    ['10 - 3 - 2', 5],
    ['-(1.5 + pages) * 2', -7],
    ['sample[3].pgfault', 12],
    ['min(pgfault) + max(pgfault) * 100', 2002],
    ['sum(n * pgfault)', 130],
    ['mean(pgfault - previous.pgfault)', 5],
    ['deviation(pgfault - previous.pgfault)', Math.sqrt(5)],
    ['sample[5].pgfault', undefined],
    ['1 / (1 / begin.pgfault)', undefined],
  ])('%s is %s', async (formula, value) => {
    const { tables } = await run(edited('end.nr_page_table_pages', `"${formula}"`));
    expect(tables[0].rows[1].simulated.wide).toBe(value);
  });

  test.each([
    ['end.pgfault, at: { pages: 3 }', { wide: 30, narrow: 30 }],
    ['end.nr_page_table_pages, at: { arch: i386-pae }', { wide: 3, narrow: 3 }],
    ['(faults - 10) * (faults - 20), last_zero: sweep', { wide: 2, narrow: 2 }],
    ['(faults - 10) * (faults - 30), last_zero: sweep', { wide: 1, narrow: 1 }],
    ['end.oom_kills, last_zero: sweep', { wide: 3, narrow: 3 }],
    ['faults, last_zero: sweep', {}],
  ])('a row of %s makes and reads runs of its own', async (row, simulated) => {
    const { tables } = await run(edited('end.nr_page_table_pages', row));
    expect(tables[0].rows[1].simulated).toEqual(simulated);
  });

  test('the end of a stretch of zeros is unknown until the run after it is in', async () => {
    const benchmark = edited('end.nr_page_table_pages', 'end.oom_kills, last_zero: sweep');
    const measured = await measureAll(benchmark, QUICK);
    measured.delete([...measured.keys()].at(-1));
    expect(resultsOf(benchmark, QUICK, measured).tables[0].rows[1].simulated).toEqual({ wide: 3 });
  });

  test.each([
    [9, '4:10 8:20', { wide: 10, narrow: 10 }, 4],
    [10, '4:10 8:20 12:30', { wide: 20, narrow: 20 }, 6],
    [30, '4:10 8:20 12:30', {}, 6],
  ])('a sweep limited to %i faults stops two runs past that', async (most, line, figure, runs) => {
    const text = BENCHMARK.replace(
      'published: [2]',
      `published: [2], limit: ${most} - faults`,
    ).replace('end.nr_page_table_pages', 'faults, at_limit: sweep');
    const benchmark = parseBenchmark('tiny', text, () => SCENARIO);
    const measured = await measureAll(benchmark, QUICK);
    const { charts, tables } = resultsOf(benchmark, QUICK, measured);
    expect(pairs(charts[1].lines[0])).toBe(line);
    expect(tables[0].rows[1].simulated).toEqual(figure);
    expect(measured.size).toBe(runs);
  });

  test('a ratio may name its designs, and a row its digits', async () => {
    const benchmark = edited(
      'ratio: true\n    rows:',
      'ratio: { of: wide, to: narrow }\n    rows:\n      thirds: { value: end.nr_page_table_pages / 3, digits: 5 }',
    );
    const [table] = (await run(benchmark)).tables;
    const [{ cells }] = cellsOf(table, table.rows[0], benchmark.designs);
    expect(cells).toEqual(['1.3333', '0.66667', '2']);
  });

  test("a baseline is the first design's matching run, made even if it is not drawn", async () => {
    const saved = 'baseline(end.nr_page_table_pages + faults) - end.nr_page_table_pages - faults';
    const text = BENCHMARK.replace('end.nr_page_table_pages', `${saved}, at: { pages: 5 }`)
      .replace('designs: [wide]', 'designs: [narrow]')
      .replace('value: faults }', `value: ${saved} }`)
      .replace('pgfault - previous.pgfault', 'baseline(pgfault * nr_page_table_pages)');
    const { charts, tables } = await run(parseBenchmark('tiny', text, () => SCENARIO));
    expect(tables[0].rows[1].simulated).toEqual({ wide: 0, narrow: 2 });
    expect(pairs(charts[0].lines[1])).toBe('1:8 2:24 3:48 4:80');
    expect(charts[1].lines.map(pairs)).toEqual(['4:2 8:2 12:2']);
  });

  test('a figure that needs the baseline waits for it', async () => {
    const benchmark = edited('end.nr_page_table_pages', 'max(baseline(pgfault))');
    const measured = await measureAll(benchmark, QUICK);
    const [[key, whole]] = measured;
    measured.set(key, { ...whole, samples: whole.samples.slice(0, 3), finished: false });
    expect(resultsOf(benchmark, QUICK, measured).tables[0].rows[1].simulated).toEqual({});
  });

  test('a published figure may be a range', async () => {
    const benchmark = edited('narrow: 10 }', 'narrow: [2.5, 3] }');
    const measured = await measureAll(benchmark, QUICK);
    const [table] = resultsOf(benchmark, QUICK, measured).tables;
    expect(cellsOf(table, table.rows[0], benchmark.designs)[0].cells).toEqual([
      '40',
      '2.5 to 3',
      '–',
    ]);
    const [row] = JSON.parse(toJson(benchmark, QUICK, measured)).tables[0].rows;
    expect([row.published, row.published_ranges]).toEqual([{ wide: 40 }, { narrow: [2.5, 3] }]);
    expect(toCsv(benchmark, QUICK, measured)).toContain(
      'totals,"Faults, to",narrow,published,published,,3,',
    );
  });

  test('a guide has a point wherever the lines have', async () => {
    const benchmark = edited('designs: [wide]', 'guides: [{ label: Claim, value: 6 / pages }]');
    const measured = await measureAll(benchmark, QUICK);
    const { guides } = resultsOf(benchmark, QUICK, measured).charts[1];
    expect(guides.map(pairs)).toEqual(['4:6 8:3 12:2']);
    expect(JSON.parse(toJson(benchmark, QUICK, measured)).charts[1]).toMatchObject({
      lines: [{ design: 'wide' }, { design: 'narrow' }],
      guides: [{ label: 'Claim', kind: 'published' }],
    });
    expect(toCsv(benchmark, QUICK, measured)).toContain('sweep,Claim,,published,published,8,3,');
  });

  test('half a run gives the start of a curve, and no figure of the whole', async () => {
    const benchmark = edited('end.nr_page_table_pages', 'max(pgfault)');
    const [[key, whole]] = await measureAll(benchmark, QUICK);
    const half = { ...whole, samples: whole.samples.slice(0, 3), finished: false };
    const { charts, tables } = resultsOf(benchmark, QUICK, new Map([[key, half]]));
    expect(charts[0].lines.map(pairs)).toEqual(['1:2 2:4', '']);
    expect(tables[0].rows.map((row) => row.simulated)).toEqual([{}, {}, {}]);
    expect(progressOf([half, whole])).toBe((3 / 7 + 1) / 2);
  });

  test('counts are exact, and other figures are rounded', () => {
    expect([776271, 2369.02, 20.84, 0.4453, 0, undefined].map((it) => formatFigure(it))).toEqual([
      '776,271',
      '2,369',
      '20.8',
      '0.445',
      '0',
      '–',
    ]);
  });

  test('text in a CSV file cannot be taken for a formula', async () => {
    const benchmark = edited(
      'label: Faults, value: faults, published: { wide: 40',
      `label: '=1+1, "x"', value: faults, published: { wide: -4`,
    );
    const lines = toCsv(benchmark, QUICK, await measureAll(benchmark, QUICK)).split('\r\n');
    expect(lines[1]).toBe(`totals,"'=1+1, ""x""",wide,published,published,,-4,`);
    expect(lines).toContain('curve,Faults,narrow,counted,quick,3,6,');
  });
});

describe('runs', () => {
  test('a run that a sweep shares with the tables is made once', () => {
    expect(jobsOf(edited(), QUICK).map(({ overrides }) => overrides)).toEqual([
      { pages: '2' },
      { pages: '2', arch: 'i386' },
      { pages: '1' },
      { pages: '3' },
    ]);
  });

  test("a sweep's settings reach its own runs alone", () => {
    const benchmark = edited('quick: [1, 2, 3]', 'settings: { cpus: 2 }, quick: [2]');
    expect(jobsOf(benchmark, QUICK).map(({ overrides }) => overrides.cpus)).toEqual([
      undefined,
      undefined,
      '2',
    ]);
  });

  test('only the published test itself comes with no caveat', () => {
    const caveat = (size, given) => caveatOf(parseChoice(edited(), size, given));
    expect(caveat('quick', {})).toContain('smaller than the published size');
    expect(caveat('published', { pages: '3' })).toContain('You changed pages');
    expect(caveat('published', { pages: '2' })).toBeUndefined();
  });

  test('values written into the text make the same machine, and keep the comments', () => {
    const overrides = { pages: '7', total: '1', arch: 'i386', ram: '8M' };
    const scenario = SCENARIO.replace('spawn', 'SET Ram {total * 4}M\nspawn');
    const text = withOverrides(scenario, overrides);
    const { settings, parameters } = compile(scenario, overrides);
    expect(compile(text)).toMatchObject({ settings, parameters });
    expect(text).toMatch(/^# Small.*\nset arch i386\nparam rounds 4\nparam pages 7 {3}# more/);
  });

  test('a mistake in the running scenario names its line', async () => {
    const benchmark = edited('', '', SCENARIO.replace('p: sleep 2s', 'p: exit'));
    await expect(run(benchmark)).rejects.toThrow(/^8:/);
  });

  test.each(filesUnder('lessons/benchmarks', '.yaml'))(
    'the samples of %s are counted before it runs',
    (path) => {
      const read = (name) => readFileSync(`lessons/benchmarks/${name}`, 'utf8');
      const { scenario } = parseBenchmark('id', read(basename(path)), read);
      const samples = {
        'file-server.yaml': 103,
        'tight-desktop.yaml': 52,
        'fork-test.yaml': 1025,
        'low-memory.yaml': 251,
        'thousand-children.yaml': 1003,
        'aim7.yaml': 3,
        'fragmentation.yaml': 21,
        'search-steps.yaml': 4,
        'ebizzy.yaml': 21,
        'kernel-build.yaml': 6,
        'busy-users.yaml': 11,
        'smiffy.yaml': 23,
        'huge-pages.yaml': 2,
      }[basename(path)];
      expect(expectedSamples(compile(scenario))).toBe(samples);
    },
  );
});

test.each([
  ['title: Tiny', 'title: Tiny\ntitle: Again', '2:1: Map keys must be unique'],
  ['title: Tiny', 'title: *nowhere', '1:8: the alias "*nowhere" has no anchor'],
  ['title: Tiny', 'format: 2\ntitle: Tiny', '1:1: this version of mmscope reads format 1'],
  ['title: Tiny', 'title:\u00A0', '1:1: expected text, not nothing'],
  ['story:', 'tale:', '1:1: "story" is missing\n2:1: "tale" does not belong here'],
  ['A notebook', 'A, url: "javascript:x"', '3:21: a link must start with https://'],
  ['tiny.scn', '../tiny.scn', '4:1: expected the name of a .scn file in the same folder'],
  ['arch: i386', 'arch: i387', '7:32: expected a value for arch'],
  [
    'rounds: 5',
    'round: 5',
    '10:51: no parameter of the scenario is named "round"; did you mean "rounds"?',
  ],
  ['min: 1', 'min: one', '12:26: expected a number, not "one"'],
  ['min: 1', 'min: 3', '12:3: pages is 2 at the quick size, which is not from 3 to 9'],
  ['assumed', 'guessed', '12:42: expected one of published, fitted, assumed, not "guessed"'],
  [
    'end.pgfault',
    'end.pgfualt',
    '14:3: expected a counter or a time, not "pgfualt"; did you mean "pgfault"?',
  ],
  ['begin.', 'start.', '14:3: expected a sample of the scenario, not "start"'],
  ['end.pgfault', '(end.pgfault', '14:3: this formula cannot be read: unclosed ('],
  ['end.pgfault', 'end.pgfault % 2 + end.pgfault', '14:3: expected +, -, * or /, not "%"'],
  ['end.pgfault', '2 end.pgfault', '14:3: expected +, -, * or / between two values'],
  ['end.pgfault', 'sample[0].pgfault', '14:3: expected a sample\'s number, from 1, not "0"'],
  [
    'end.pgfault',
    'faults',
    '14:3: expected a number, a counter, a time or a parameter, not "faults"',
  ],
  [
    ', value: pgfault - previous.pgfault',
    '',
    '19:5: expected either a "value" here or a list of "lines"',
  ],
  ['wide: [[1', 'wid: [[1', '20:18: no design is named "wid"; did you mean "wide"?'],
  ['[1, 2, 3]', '[1, 3, 2]', '23:46: expected rising values from 1 to 9'],
  ['end.elapsed', 'elapsed', '35:15: this figure is of a whole run, so say which sample'],
  ['end.elapsed', 'end.elapsed, at: { page: 1 }', '35:35: expected a setting or a parameter'],
  ['end.elapsed', 'end.elapsed, last_zero: curve', '35:35: the chart "curve" has no sweep'],
  ['end.elapsed', 'end.elapsed, at_limit: sweep', '35:35: the sweep of that chart has no "limit"'],
  ['narrow: 10 }', 'narrow: [3, 2] }', 'a range rises, as in [10, 15]'],
  ['narrow: 10 }', 'narrow: [3] }', 'expected a number'],
  ['end.elapsed', 'baseline(elapsed)', 'this figure is of a whole run'],
  ['published: [2]', 'published: [2], limit: baseline(faults)', 'so it has no baseline'],
  ['designs: [wide]', 'guides: [{ label: A, value: faults }]', 'a guide is not measured'],
  [
    'title: By pages',
    'title: A\n    stack: true\n    guides: [{ label: A, value: 1 }]',
    'a stack cannot have guides',
  ],
  ['ratio: true', 'ratio: { of: wide, to: thin }', '31:24: no design is named "thin"'],
  ['title: Each round', 'stack: true\n    title: Each', '17:5: a stack shows one design'],
])('a file with %j as %j is refused', (from, to, message) => {
  expect(() => edited(from, to)).toThrow(message);
});

test("a mistake in the scenario's text names both files' places", () => {
  expect(() => edited('', '', SCENARIO.replace('p: write', 'p: wrte'))).toThrow(
    /^4:1: tiny\.scn:9:6: /,
  );
});

test('formulas that double on every line are refused before they fill memory', () => {
  const lines = Array.from({ length: 60 }, (_, i) => `  f${i + 1}: f${i} + f${i}\n`).join('');
  expect(() => edited('formulas:\n', `formulas:\n  f0: 1\n${lines}`)).toThrow(
    '22:3: this formula is too long',
  );
});
