// Every reader gives a result or a plain refusal, promptly. For a long run with fresh seeds:
//     FUZZ_SECONDS=600 npx vitest run tests/fuzz/parsers
import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect } from 'vitest';
import { parseFormula } from '../../lib/benchmark/formula.ts';
import { jobsOf, parseBenchmark, toCsv, toJson } from '../../lib/benchmark/index.ts';
import { checkLesson } from '../../lib/check/index.ts';
import { ask, show, whyFalse } from '../../lib/check/query.ts';
import { scopesOf } from '../../lib/check/scopes.ts';
import { ADDRESS, NUMBER, onePageOf, someOf } from '../../lib/exercise/forms.ts';
import { formatSaved, parseRequest, parseSaved } from '../../lib/exercise/index.ts';
import { parseLesson } from '../../lib/lesson/index.ts';
import {
  elementHtml,
  entriesOf,
  formatSettings,
  packLink,
  parsePosition,
  parseRoute,
  parseSettings,
  parseSetup,
  readLink,
  stepsOf,
} from '../../lib/link/index.ts';
import { compile } from '../../lib/scenario/index.ts';
import { parseTraceOptions, readTrace } from '../../lib/trace/index.ts';
import { queryOf, readQuery } from '../../web/pages/lab/links.ts';
import { BENCHMARK, PROFILE, SCENARIO } from '../support/benchmark.ts';
import { LESSON } from '../support/cli.ts';
import { attempt, damaged, fuzz } from '../support/fuzz.ts';
import { traced } from '../support/run.ts';

const read = (path) => readFileSync(path, 'utf8');
const filesIn = (folder, ending) =>
  readdirSync(folder).flatMap((name) => (name.endsWith(ending) ? read(`${folder}/${name}`) : []));

const LESSONS = filesIn('lessons', '.md');
const SCENARIOS = ['lessons/examples', 'lessons/benchmarks', 'tests/released/scenarios'].flatMap(
  (folder) => filesIn(folder, '.scn'),
);
const LINKS = JSON.parse(read('tests/released/links.json')).map(({ link }) => link);
const QUERIES = LESSONS.flatMap((it) => it.match(/(?<=\((is|about|if) ")[^"]+/g) ?? []);
const YAML = ['&a ', '*a', '&a [*a]', '<<: ', '? ', '- ', '!!binary ', '!!set ', '|\n', '---\n'];
const MARKDOWN = [':::recap\n', ':::\n', '::stage{', '```', '> ', '1. ', '](', '![', '<a ', '&#'];
const TRACES = [
  gunzipSync(readFileSync('public/traces/gzip.lackey.gz')).toString('latin1', 0, 1500),
  '0041f7a0 R\n13f5e2c0 W\r\n',
  'l 0x1fffff50 1\ns 0x1fffff58 2\n',
  'Belady\n1,2,3,4,1,2,5 # and on\n1 2 3;4\n5\n',
];

const TINY = parseBenchmark('tiny', BENCHMARK, () => SCENARIO);
const FORK = parseLesson(read('lessons/fork-and-cow.md'));
const timeline = await traced(FORK.scenario);
const run = { timeline, outline: timeline.outline() };
const scopes = scopesOf(FORK.parts, run, run);

/** Questions that the lesson can mostly answer, since random ones stop at their first name. */
const { question } = fc.letrec((tie) => ({
  path: fc
    .tuple(
      fc.constantFrom(
        ...'parent parent.heap parent.heap[0] parent.areas parent.tree frame page_fault page_copied fork command part before other processes tlb zone replays locks active_anon'.split(
          ' ',
        ),
      ),
      fc.array(
        fc.oneof(
          fc.constantFrom(
            ...'.name .each .frame .candidates .machine .before .command .part .other .address .task .vma .chain .pss .status .processes .owner'.split(
              ' ',
            ),
          ),
          fc.constantFrom(0, 1, -1, 9, 0.5, 2 ** 31, 2 ** 52, '0/0').map((it) => `[${it}]`),
        ),
        { maxLength: 4 },
      ),
    )
    .map(([start, steps]) => start + steps.join('')),
  question: fc.oneof(
    { maxDepth: 3 },
    tie('path'),
    fc
      .tuple(fc.constantFrom('count', 'sum', 'distinct'), tie('question'))
      .map(([f, a]) => `${f}(${a})`),
    fc.tuple(tie('path'), tie('question')).map(([list, test]) => `${list}[${test}]`),
    fc
      .tuple(tie('question'), fc.constantFrom('==', '<', '&&', '/', '-'), tie('question'))
      .map((it) => it.join('')),
  ),
}));

async function* inPieces(bytes, size) {
  const step = Math.max(size, Math.ceil(bytes.length / 50));
  for (let at = 0; at < bytes.length; at += step) yield bytes.subarray(at, at + step);
}

async function referencesIn(bytes, format, size = 2 ** 20) {
  const trace = await attempt(() =>
    readTrace(inPieces(bytes, size), parseTraceOptions({ format })),
  );
  return trace && Buffer.concat([trace.pages(), ...trace.references.chunks].map(bytesOf));
}

async function sameInEveryForm(text, format, size) {
  const bytes = Buffer.from(text);
  const whole = await referencesIn(bytes, format);
  expect(await referencesIn(bytes, format, size)).toEqual(whole);
  expect(await referencesIn(gzipSync(bytes), format, size)).toEqual(whole);
  return whole;
}

const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);

/** Whatever is accepted must also be fit to plan and to print. */
function planBenchmark(text, readScenario) {
  const benchmark = parseBenchmark('it', text, readScenario);
  const choice = { size: 'quick', changed: {} };
  jobsOf(benchmark, choice);
  for (const format of [toJson, toCsv]) format(benchmark, choice, new Map());
}

fuzz({
  scenarios: [
    100,
    damaged(SCENARIOS, ['{i}', '{-', '(', 'repeat 2 as i\n', 'end\n']),
    (text) => attempt(() => compile(text), text),
  ],

  overrides: [
    50,
    damaged(['ram=1M arch=armv7 rounds=3', 'pages={2*3}, swap = 0; cpus=2']),
    async (text) => {
      const settings = await attempt(() => parseSettings(text));
      if (!settings) return;
      expect(parseSettings(formatSettings(settings) ?? '')).toEqual(settings);
      await attempt(() => compile(SCENARIO, settings), SCENARIO);
    },
  ],

  lessons: [
    6,
    damaged([...LESSONS, LESSON], [...MARKDOWN, ...YAML]),
    (text) => attempt(() => compile(parseLesson(text).scenario), text),
  ],

  'the headers of lessons': [
    20,
    damaged(
      LESSONS.map((it) => it.split('---\n')[1]),
      YAML,
    ),
    (header) => {
      const text = LESSON.replace('title: Ours\n', () => `${header}\n`);
      return attempt(() => parseLesson(text), text);
    },
  ],

  // Only the prose is damaged: a damaged loop may rightly run for long.
  'the marks in lessons': [
    8,
    damaged(
      [
        'It takes [two](is "pgfault") faults, [2 pages](given), [1.5 ms](about "now") and 7 more.',
        ':::predict\nHow many?\n\n- [ ] [0x10](is "p.rss")\n- [x] [Some](if "p.heap[0].present")\n\n  [9](fact)\n:::',
      ],
      MARKDOWN,
    ),
    (prose) => {
      const text = LESSON.replace(/It takes.*/, () => prose);
      return attempt(() => checkLesson(text), text);
    },
  ],

  "a lesson's questions": [
    50,
    fc.tuple(fc.oneof(damaged(QUERIES), question), fc.constantFrom(...scopes.keys())),
    ([query, part]) =>
      attempt(() => {
        const value = ask(query, scopes[part]);
        expect(show(value)).not.toMatch(/undefined|\[object/);
        if (value === false) whyFalse(query, scopes[part]);
      }),
  ],

  benchmarks: [
    15,
    damaged([BENCHMARK, BENCHMARK + PROFILE], YAML),
    (text) => attempt(() => planBenchmark(text, () => SCENARIO), text),
  ],

  'the benchmarks that come with mmscope': [
    2,
    damaged(filesIn('lessons/benchmarks', '.yaml'), YAML),
    (text) => {
      const [, name = 'aim7'] = /^scenario: ([a-z\d-]+)\.scn/m.exec(text) ?? [];
      const known = readdirSync('lessons/benchmarks').includes(`${name}.scn`);
      return attempt(
        () => planBenchmark(text, () => (known ? read(`lessons/benchmarks/${name}.scn`) : '')),
        text,
      );
    },
  ],

  formulas: [
    60,
    damaged(['(end.pgfault - sample[2].user) / -pages * 1.5', 'baseline(max(n + previous.idle))']),
    (text) =>
      attempt(() =>
        parseFormula(text, { parameters: ['pages'], samples: ['end'], formulas: new Map() }),
      ),
  ],

  "a benchmark's links": [
    30,
    damaged(['size=published&pages=3&moment=wide:2', 'moment=wide:3:sweep&picked-point=curve:1']),
    async (query) => {
      const found = await attempt(() => readQuery(TINY, query));
      if (!found) return;
      expect(readQuery(TINY, queryOf(found))).toEqual(found);
    },
  ],

  'routes and share links': [
    60,
    damaged([...LINKS, '#/lessons/caf%C3%A9/?at=4&views=tlb'], ['%', '%E0', 's=1.']),
    async (link) => {
      const attributes = await attempt(() => readLink(parseRoute(link).query));
      if (attributes) expect(readLink(packLink(attributes))).toEqual(attributes);
    },
  ],

  attributes: [
    60,
    damaged([
      'settings=ram=1M cpus=2&compare=arch=armv7&views=tlb, maps&theme=dark&guide=off&keys=page',
      'from=2:page_fault&to=6&at=5:page_fault:2&scenario=spawn p',
    ]),
    async (query) => {
      const attributes = Object.fromEntries(
        entriesOf(Object.fromEntries(new URLSearchParams(query))),
      );
      await attempt(() => stepsOf(run.outline, parseSetup(attributes)));
      expect(await attempt(() => elementHtml(attributes))).toMatch(
        /^<mm-scope[^<>]*>[^<>]*<\/mm-scope>$/,
      );
    },
  ],

  positions: [
    50,
    damaged(['0', '4', '6:page_fault', '3:page_fault:2']),
    async (text) => {
      const steps = await attempt(() => stepsOf(run.outline, { to: parsePosition(text) }));
      if (steps) expect(run.outline.kinds[steps[1]]).toBeDefined();
    },
  ],

  'traces, however they are cut, packed or encoded': [
    8,
    fc.tuple(
      damaged(TRACES, ['ffffffffffffffff', '==1==']),
      fc.constantFrom(undefined, undefined, 'lackey', 'course', 'pages', 'addresses'),
      fc.integer({ min: 1, max: 99 }),
    ),
    async ([text, format, size]) => {
      // Every case compares one that must be read, and one that may be refused, but in every form.
      const sound = TRACES[size % TRACES.length].replace(/[^\n]*$/, '');
      expect(await sameInEveryForm(sound, undefined, size)).toBeDefined();
      await sameInEveryForm(text.slice(0, 2 ** 16), format, size);
    },
  ],

  'damaged gzip files': [
    8,
    damaged(TRACES.map((it) => gzipSync(it).toString('latin1'))),
    (text) => referencesIn(Buffer.from(text, 'latin1')),
  ],

  'saved answers': [
    30,
    damaged([read('tests/released/answers.json')], YAML),
    async (text) => {
      const saved = await attempt(() => parseSaved(text), text);
      if (saved) expect(parseSaved(formatSaved(saved))).toEqual(saved);
    },
  ],

  'typed answers': [
    60,
    damaged(['0x2D9F_E000h', '1,024 page faults.', 'cat and dog', 'no one', 'heap[2]']),
    async (text) => {
      for (const form of [ADDRESS, NUMBER, someOf(['cat', 'dog']), onePageOf(['heap[2]'])]) {
        const spelled = await attempt(() => form.read(text));
        if (spelled !== undefined) expect(form.read(spelled)).toBe(spelled);
      }
    },
  ],

  "homework's links": [
    50,
    damaged(['seed=week 3&kinds=faults,mmap;all&count=12', 'kinds=evict']),
    async (query) => {
      const homework = await attempt(() =>
        parseRequest(Object.fromEntries(new URLSearchParams(query))),
      );
      if (!homework?.seed) return;
      const { seed, kinds, count } = homework;
      expect(parseRequest({ seed, kinds: kinds.join(), count: String(count) })).toEqual(homework);
    },
  ],
});
