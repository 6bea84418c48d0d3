// The shape of a benchmark's file. parse.ts checks what its parts say about one another.
import * as v from 'valibot';
import { COUNTER_NAMES } from '../../wasm/index.ts';
import { VIEWS } from '../lesson/index.ts';
import { BASES, MEASURES } from './benchmark.ts';

/** With no character that could steer a terminal. */
const TEXT = v.pipe(
  v.string(),
  v.transform((it) => it.replace(/[\s\p{Cc}]+/gu, ' ').trim()),
);
const OPTIONAL_TEXT = v.optional(TEXT, '');
const WORD_OR_NUMBER = v.pipe(v.union([v.string(), v.number()]), v.transform(String));
const NUMBER = v.pipe(v.number(), v.finite('expected a finite number'));
const WHOLE = v.pipe(v.number(), v.safeInteger('expected a whole number'));
/** Starting with a letter also keeps a map in the order that it was written. */
const ID = v.pipe(
  v.string(),
  v.regex(/^[A-Za-z]\w*$/, 'a name starts with a letter, and has only letters, digits and _'),
  v.maxLength(64, 'a name is limited to 64 characters'),
  v.check((name) => !(name in {}), 'JavaScript uses this name, so choose another'),
);

/** Designs, rows and a sweep's values multiply into runs. */
const MAX_ENTRIES = 100;
const TOO_MANY = `this is limited to ${MAX_ENTRIES} entries`;

const entriesOf = <T extends v.GenericSchema>(value: T) =>
  v.pipe(v.record(ID, value), v.maxEntries(MAX_ENTRIES, TOO_MANY));
const mapOf = <T extends v.GenericSchema>(value: T) => v.optional(entriesOf(value), {});
const someOf = <T extends v.GenericSchema>(value: T) =>
  v.pipe(entriesOf(value), v.minEntries(1, 'expected at least one entry'));

const DIGITS = 'expected from 1 to 10 digits';
const SIZE = v.strictObject({ about: TEXT, parameters: mapOf(WHOLE) });
const VALUES = v.pipe(
  v.array(WHOLE),
  v.nonEmpty('expected at least one value'),
  v.maxLength(MAX_ENTRIES, TOO_MANY),
);
const LINES = v.optional(v.array(v.strictObject({ label: TEXT, value: WORD_OR_NUMBER })), []);
const RANGE = v.pipe(
  v.strictTuple([NUMBER, NUMBER]),
  v.check(([from, to]) => from < to, 'a range rises, as in [10, 15]'),
);
const AXIS = {
  label: TEXT,
  unit: OPTIONAL_TEXT,
  scale: v.optional(v.picklist(['linear', 'log']), 'linear'),
};

const NUMBER_OR_RANGE = v.lazy((it) => (Array.isArray(it) ? RANGE : NUMBER));
const VIEW_LIST = v.array(v.picklist(VIEWS));

const LANDMARK = v.pipe(
  v.strictObject({
    label: TEXT,
    design: v.optional(ID),
    x: v.optional(NUMBER),
    y: v.optional(NUMBER_OR_RANGE),
  }),
  v.check(
    ({ x, y }) => (x === undefined ? y !== undefined : !Array.isArray(y)),
    'expected an x, a y, both, or only a range of y',
  ),
);

const CHART = v.strictObject({
  title: TEXT,
  about: OPTIONAL_TEXT,
  sweep: v.optional(
    v.strictObject({
      parameter: ID,
      quick: VALUES,
      published: VALUES,
      settings: mapOf(WORD_OR_NUMBER),
      limit: v.optional(WORD_OR_NUMBER),
    }),
  ),
  designs: v.optional(v.pipe(v.array(ID), v.nonEmpty('expected at least one design'))),
  x: v.strictObject({ ...AXIS, value: WORD_OR_NUMBER }),
  y: v.strictObject({ ...AXIS, value: v.optional(WORD_OR_NUMBER) }),
  lines: LINES,
  guides: LINES,
  stack: v.optional(v.boolean(), false),
  band: v.optional(
    v.strictObject({ label: TEXT, design: ID, from: WORD_OR_NUMBER, to: WORD_OR_NUMBER }),
  ),
  published: mapOf(v.array(v.strictTuple([NUMBER, NUMBER]))),
  marks: v.optional(v.pipe(v.array(LANDMARK), v.maxLength(MAX_ENTRIES, TOO_MANY)), []),
  watch: v.optional(v.array(v.picklist(COUNTER_NAMES))),
  views: v.optional(VIEW_LIST),
});

const TABLE = v.strictObject({
  title: TEXT,
  about: OPTIONAL_TEXT,
  ratio: v.optional(v.union([v.boolean(), v.strictObject({ of: ID, to: ID })]), false),
  rows: someOf(
    v.strictObject({
      label: v.optional(TEXT),
      unit: OPTIONAL_TEXT,
      value: WORD_OR_NUMBER,
      at: mapOf(WORD_OR_NUMBER),
      digits: v.optional(v.pipe(WHOLE, v.minValue(1, DIGITS), v.maxValue(10, DIGITS))),
      last_zero: v.optional(ID),
      at_limit: v.optional(ID),
      published: mapOf(NUMBER_OR_RANGE),
      fit: v.optional(v.boolean(), false),
      about: OPTIONAL_TEXT,
      note: OPTIONAL_TEXT,
    }),
  ),
});

const PROFILE = v.strictObject({
  title: TEXT,
  about: OPTIONAL_TEXT,
  from: v.optional(TEXT),
  to: TEXT,
  highlight: v.optional(TEXT),
  top: v.optional(v.pipe(WHOLE, v.minValue(1, 'expected at least 1')), 8),
});

const FINDING = v.strictObject({
  question: TEXT,
  answer: TEXT,
  claim: TEXT,
  why: v.optional(
    v.strictObject({
      agrees: v.optional(TEXT),
      direction: v.optional(TEXT),
      differs: v.optional(TEXT),
    }),
    {},
  ),
  chart: ID,
  row: v.pipe(v.string(), v.regex(/^\w+\.\w+$/, 'expected a table and a row, as in totals.faults')),
  before: v.optional(ID),
  after: v.optional(ID),
  measure: v.optional(v.picklist(MEASURES), 'change'),
  expects: v.optional(v.picklist(['lower', 'higher'])),
  range: v.optional(v.boolean(), false),
});

export const SCENARIO_FILE = /^[\w.-]+\.scn$/;

export const FILE = v.strictObject({
  format: v.optional(v.literal(1, 'this version of mmscope reads format 1')),
  title: TEXT,
  summary: OPTIONAL_TEXT,
  order: v.optional(NUMBER, 0),
  story: TEXT,
  lesson: v.optional(v.pipe(v.string(), v.regex(/^[\w-]+$/, "expected a lesson's id"))),
  finding: v.optional(FINDING),
  method: v.optional(v.array(TEXT), []),
  source: v.strictObject({
    title: TEXT,
    url: v.optional(
      v.pipe(
        v.string(),
        v.regex(/^https?:\/\/[!-~]+$/, 'a link must start with https:// or http://'),
      ),
    ),
  }),
  scenario: v.pipe(
    v.string(),
    v.check(
      (it) => SCENARIO_FILE.test(it) || it.trimEnd().includes('\n'),
      'expected the name of a .scn file in the same folder, or "|" and the lines of a scenario',
    ),
  ),
  views: v.optional(VIEW_LIST, ['memory']),
  designs: someOf(v.strictObject({ label: TEXT, settings: mapOf(WORD_OR_NUMBER) })),
  sizes: v.strictObject({ quick: SIZE, published: SIZE }),
  parameters: mapOf(
    v.strictObject({
      label: TEXT,
      unit: OPTIONAL_TEXT,
      min: WHOLE,
      max: WHOLE,
      basis: v.picklist(BASES),
      about: OPTIONAL_TEXT,
    }),
  ),
  formulas: mapOf(WORD_OR_NUMBER),
  profiles: mapOf(PROFILE),
  charts: mapOf(CHART),
  tables: mapOf(TABLE),
});

export type Written = v.InferOutput<typeof FILE>;
export type WrittenChart = v.InferOutput<typeof CHART>;
export type WrittenTable = v.InferOutput<typeof TABLE>;
export type WrittenRow = WrittenTable['rows'][string];
export type WrittenFinding = v.InferOutput<typeof FINDING>;
