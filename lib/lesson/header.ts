// The YAML at the top of a lesson.

import type { RootContent } from 'mdast';
import * as v from 'valibot';
import { PlacedDocument, pathOf } from '../document/index.ts';
import { didYouMean, fail, type Place, type Problem, quote, startOfLine } from '../text/index.ts';
import type { Lesson } from './lesson.ts';

const TEXT = v.pipe(
  v.union(
    [v.string(), v.number()],
    'expected some text; if it has a colon or brackets, put it in quotes',
  ),
  v.transform(String),
);
/** The keys whose values a student reads. */
const PROSE = ['title', 'summary', 'unit', 'aims', 'era', 'sides'];
const LIST = v.optional(v.array(TEXT, 'expected a list, such as [a, b]'), []);

const HEADER = v.strictObject({
  format: v.optional(v.literal(1, 'this version of mmscope reads format 1')),
  title: TEXT,
  summary: v.optional(TEXT, ''),
  order: v.optional(v.number('expected a number'), 0),
  unit: v.optional(TEXT),
  aims: LIST,
  needs: LIST,
  minutes: v.optional(v.pipe(v.number('expected a number'), v.minValue(1, 'expected 1 or more'))),
  era: v.optional(TEXT),
  compare: v.optional(v.record(v.string(), TEXT, 'expected settings, such as { arch: armv7 }')),
  left: v.optional(v.picklist(['main', 'compare'], 'expected main or compare')),
  sides: v.optional(v.strictTuple([TEXT, TEXT], 'expected two titles, such as [Before, After]')),
});

export type Header = Omit<Lesson, 'introduction' | 'parts' | 'scenario'>;

export interface ReadHeader {
  readonly header: Header;
  readonly warnings: readonly Problem[];
  /** Where each of its `needs` stands. */
  readonly needs: readonly Place[];
}

export function parseHeader(node: RootContent | undefined): ReadHeader {
  if (node?.type !== 'yaml')
    fail(startOfLine(1), 'expected a header between two "---" lines, with a title');
  // A blank line stands for the dashes, so that the lines keep their numbers.
  const document = new PlacedDocument(`\n${node.value}`);
  document.keepAsTyped([...PROSE, 'needs', 'compare']);
  const header = v.safeParse(HEADER, document.contents(), { abortEarly: true });
  if (header.success) {
    const { title, summary, order, unit, aims, needs, minutes, era, compare, left, sides } =
      header.output;
    const message =
      'YAML drops this "#" and all after it, as a comment; to keep it, put the text in quotes';
    return {
      header: { title, summary, order, unit, aims, needs, minutes, era, compare, left, sides },
      warnings: document.cutByComments(PROSE).map((place) => ({ place, message })),
      needs: needs.map((_, index) => document.placeOf(['needs', index])),
    };
  }
  const [issue] = header.issues;
  const path = pathOf(issue);
  const key = String(path[0] ?? 'title');
  const keys = Object.keys(HEADER.entries);
  if (!keys.includes(key))
    document.refuse(path, `${quote(key)} is not a key of the header${didYouMean(key, keys)}`);
  if (issue.type === 'strict_object') document.refuse([], 'expected a title in the header');
  return document.refuse(path, `in the header, ${key}: ${issue.message}`);
}
