// The YAML at the top of a lesson, and at the start of each sequel.

import type { Code, RootContent } from 'mdast';
import * as v from 'valibot';
import { PlacedDocument, pathOf } from '../document/index.ts';
import { didYouMean, fail, type Place, type Problem, quote, startOfLine } from '../text/index.ts';
import { placeOf } from './markdown.ts';

const TEXT = v.pipe(
  v.union(
    [v.string(), v.number()],
    'expected some text; if it has a colon or brackets, put it in quotes',
  ),
  v.transform(String),
);
/** The keys whose values a student reads. */
const PROSE = ['title', 'question', 'summary', 'unit', 'aims', 'reading', 'era', 'sides'];
const LIST = v.optional(v.array(TEXT, 'expected a list, such as [a, b]'), []);

const EPISODE = {
  title: TEXT,
  question: v.optional(TEXT),
  summary: v.optional(TEXT, ''),
  aims: LIST,
  needs: LIST,
  reading: LIST,
  minutes: v.optional(v.pipe(v.number('expected a number'), v.minValue(1, 'expected 1 or more'))),
  era: v.optional(TEXT),
};

const HEADER = v.strictObject({
  format: v.optional(v.literal(1, 'this version of mmscope reads format 1')),
  ...EPISODE,
  order: v.optional(v.number('expected a number'), 0),
  unit: v.optional(TEXT),
  compare: v.optional(v.record(v.string(), TEXT, 'expected settings, such as { arch: armv7 }')),
  left: v.optional(v.picklist(['main', 'compare'], 'expected main or compare')),
  sides: v.optional(v.strictTuple([TEXT, TEXT], 'expected two titles, such as [Before, After]')),
});
const SEQUEL = v.strictObject({ id: TEXT, ...EPISODE });

export interface ReadHeader<Header> {
  readonly header: Header;
  readonly warnings: readonly Problem[];
  readonly needs: readonly { readonly id: string; readonly place: Place }[];
}

/** `line` is that of the dashes or backticks above the text. */
function read<Schema extends typeof HEADER | typeof SEQUEL>(
  schema: Schema,
  text: string,
  line: number,
): ReadHeader<v.InferOutput<Schema>> {
  // Blank lines stand for what is above, so that the lines keep their numbers.
  const document = new PlacedDocument('\n'.repeat(line) + text);
  document.keepAsTyped([...PROSE, 'id', 'needs', 'compare']);
  const header = v.safeParse(schema, document.contents(), { abortEarly: true });
  if (header.success) {
    const message =
      'YAML drops this "#" and all after it, as a comment; to keep it, put the text in quotes';
    return {
      header: header.output,
      warnings: document.cutByComments(PROSE).map((place) => ({ place, message })),
      needs: header.output.needs.map((id, at) => ({ id, place: document.placeOf(['needs', at]) })),
    };
  }
  const [issue] = header.issues;
  const path = pathOf(issue);
  const key = String(path[0] ?? 'title');
  const keys = Object.keys(schema.entries);
  if (!keys.includes(key))
    document.refuse(path, `${quote(key)} is not a key of the header${didYouMean(key, keys)}`);
  if (issue.type === 'strict_object') document.refuse([], 'expected a title in the header');
  return document.refuse(path, `in the header, ${key}: ${issue.message}`);
}

export function parseHeader(
  node: RootContent | undefined,
): ReadHeader<v.InferOutput<typeof HEADER>> {
  if (node?.type !== 'yaml')
    fail(startOfLine(1), 'expected a header between two "---" lines, with a title');
  return read(HEADER, node.value, 1);
}

export const isSequel = (node: RootContent): node is Code & { lang: 'sequel' } =>
  node.type === 'code' && node.lang === 'sequel' && /^id:/m.test(node.value);

export const parseSequel = (node: Code): ReadHeader<v.InferOutput<typeof SEQUEL>> =>
  read(SEQUEL, node.value, placeOf(node).line);
