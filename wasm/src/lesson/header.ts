// The YAML at the top of a lesson.
import type { RootContent } from 'mdast';
import * as v from 'valibot';
import { PlacedDocument, pathOf } from '../document.ts';
import { didYouMean, fail, quote, startOfLine } from '../problem.ts';
import type { Lesson } from './lesson.ts';

/** YAML takes `6.1` for a number. */
const TEXT = v.pipe(v.union([v.string(), v.number()], 'expected some text'), v.transform(String));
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
});

export type Header = Omit<Lesson, 'introduction' | 'parts' | 'scenario'>;

export function parseHeader(node: RootContent | undefined): Header {
  if (node?.type !== 'yaml')
    fail(startOfLine(1), 'expected a header between two "---" lines, with a title');
  // A blank line stands for the dashes, so that the lines keep their numbers.
  const document = new PlacedDocument(`\n${node.value}`);
  const header = v.safeParse(HEADER, document.contents(), { abortEarly: true });
  if (header.success) {
    const { title, summary, order, unit, aims, needs, minutes, era, compare } = header.output;
    return { title, summary, order, unit, aims, needs, minutes, era, compare };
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
