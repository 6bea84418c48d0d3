// The shape of a benchmark's file. parse.ts checks what its parts say about one another.
import * as v from 'valibot';
import { VIEWS } from '../lesson/index.ts';
import { BASES } from './benchmark.ts';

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
      published: mapOf(v.lazy((it) => (Array.isArray(it) ? RANGE : NUMBER))),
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

export const FILE = v.strictObject({
  format: v.optional(v.literal(1, 'this version of mmscope reads format 1')),
  title: TEXT,
  summary: OPTIONAL_TEXT,
  order: v.optional(NUMBER, 0),
  story: TEXT,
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
    v.regex(/^[\w.-]+\.scn$/, 'expected the name of a .scn file in the same folder'),
  ),
  views: v.optional(v.array(v.picklist(VIEWS)), ['memory']),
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
