// An instructor's own question: its file, read and checked. docs/questions.md describes it.
import * as v from 'valibot';
import { EVENT_NAMES } from '../../../wasm/index.ts';
import { PlacedDocument } from '../../document/index.ts';
import { VIEWS, type View } from '../../lesson/index.ts';
import { fail, oneOf, quote, wordsOf } from '../../text/index.ts';
import type { EventName } from '../../timeline/index.ts';
import { OWN_ID } from '../homework.ts';

const FORMAT = 1;
const [MAX_NAMES, MAX_ANSWERS] = [40, 6];
const SHOWN = ['setup', 'scenario'] as const;

const text = v.pipe(v.string(), v.trim(), v.nonEmpty('expected some text'));
const value = v.union([v.string(), v.number()]);
const named = <T extends v.GenericSchema>(schema: T) =>
  v.optional(
    v.pipe(
      v.record(v.string(), schema),
      v.maxEntries(MAX_NAMES, `the limit is ${MAX_NAMES} names`),
    ),
    {},
  );

const FILE = v.strictObject({
  format: v.literal(FORMAT, `expected format: ${FORMAT}`),
  id: v.pipe(
    v.string(),
    v.regex(OWN_ID, 'expected an id of up to 40 small letters, digits and "-"'),
  ),
  title: text,
  parameters: named(v.unknown()),
  setup: v.optional(v.string(), ''),
  scenario: v.string(),
  figures: named(text),
  prompt: text,
  ask: text,
  answer: v.unknown(),
  unit: v.optional(v.pipe(v.string(), v.regex(/^\p{L}{1,12}$/u, 'expected one word, such as ns'))),
  decimals: v.optional(v.pipe(v.number(), v.values([0, 1, 2, 3, 4, 5, 6], 'expected 0 to 6'))),
  explanation: v.optional(v.string(), ''),
  views: v.optional(v.string()),
  picture: v.optional(v.string()),
  at: v.optional(v.string()),
  show: v.optional(v.string(), ''),
  lesson: v.optional(v.string()),
});

/** One of some values, a whole number in a range, or arithmetic on earlier ones. */
export type Parameter = readonly string[] | { readonly from: string; readonly to: string } | string;

export interface QuestionFile
  extends Omit<
    v.InferOutput<typeof FILE>,
    'parameters' | 'answer' | 'views' | 'picture' | 'at' | 'show'
  > {
  readonly document: PlacedDocument;
  readonly parameters: readonly (readonly [name: string, Parameter])[];
  /** Each with its label, or a single one with none. */
  readonly answers: readonly (readonly [label: string, query: string])[];
  readonly views: readonly View[];
  readonly picture: readonly View[];
  readonly at: EventName | undefined;
  readonly show: readonly (typeof SHOWN)[number][];
}

export const looksLikeQuestion = (source: string): boolean =>
  /^["']?(prompt|ask)["']?\s*:/m.test(source);

function checkName(document: PlacedDocument, key: string, name: string): void {
  if (!/^[a-z_][a-z\d_]*$/i.test(name))
    document.refuse([key, name], `expected a name of letters, digits and "_", not ${quote(name)}`);
}

function parseParameter(document: PlacedDocument, name: string, given: unknown): Parameter {
  checkName(document, 'parameters', name);
  if (v.is(v.pipe(v.array(value), v.nonEmpty()), given)) return given.map(String);
  if (!v.is(value, given))
    document.refuse(
      ['parameters', name],
      'expected a range such as 1..9, a list such as [3, 5], or arithmetic with no braces, such as page * 64',
    );
  const [from = '', to, extra] = String(given).split('..');
  if (extra !== undefined)
    document.refuse(['parameters', name], 'expected one range, such as 1..9');
  return to === undefined ? from : { from, to };
}

function parseAnswers(document: PlacedDocument, given: unknown): QuestionFile['answers'] {
  if (v.is(text, given)) return [['', given]];
  if (
    !v.is(v.pipe(v.record(text, text), v.minEntries(1), v.maxEntries(MAX_ANSWERS)), given) ||
    Array.isArray(given)
  )
    document.refuse(
      ['answer'],
      `expected a question for the simulator, such as pgfault, or up to ${MAX_ANSWERS} of them, each after its label`,
    );
  return Object.entries(given);
}

export function parseQuestionFile(source: string): QuestionFile {
  const document = new PlacedDocument(source);
  const { format } = document.read(v.looseObject({ format: v.optional(v.unknown()) }));
  if (typeof format === 'number' && format > FORMAT)
    document.refuse(['format'], 'this question is for a newer version of mmscope');
  document.keepAsTyped(['id', 'title', 'prompt', 'ask', 'explanation', 'parameters']);
  const [cut] = document.cutByComments(['title', 'prompt', 'ask', 'explanation']);
  if (cut)
    fail(
      cut,
      'YAML takes the rest of this line for a comment; put the text in quotes, or after a |',
    );
  const { parameters, answer, ...file } = document.read(FILE);
  for (const name of Object.keys(file.figures)) {
    checkName(document, 'figures', name);
    if (Object.hasOwn(parameters, name))
      document.refuse(['figures', name], `${quote(name)} is a parameter already`);
  }
  const words = <T extends string>(
    key: 'views' | 'picture' | 'at' | 'show',
    choices: readonly T[],
    noun: string,
  ): T[] =>
    document.at([key], () => wordsOf(file[key] ?? '').map((it) => oneOf(it, choices, noun)));
  const views = file.views ? words('views', VIEWS, 'a view') : (['memory'] as const);
  const [at] = words('at', EVENT_NAMES, 'an event');
  // With no setup and no moment, there is nothing yet to draw.
  const drawn =
    file.picture?.trim().toLowerCase() !== 'none' && (file.setup.trim() !== '' || at !== undefined);
  return {
    ...{ ...file, document, views, at },
    parameters: Object.entries(parameters).map(([name, it]) => [
      name,
      parseParameter(document, name, it),
    ]),
    answers: parseAnswers(document, answer),
    picture: !drawn ? [] : file.picture ? words('picture', VIEWS, 'a view') : views,
    show: words('show', SHOWN, 'the lines to show'),
  };
}
