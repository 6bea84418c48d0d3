// Reads a lesson's Markdown. Anything outside the allowed kinds of node is refused, not dropped.
import type { ListItem, RootContent } from 'mdast';
import type { ContainerDirective, LeafDirective } from 'mdast-util-directive';
import { toString as textOf } from 'mdast-util-to-string';
import {
  fail,
  InputError,
  listOf,
  oneOf,
  type Place,
  type Problem,
  startOfLine,
  wordsOf,
} from '../text/index.ts';
import { parseHeader } from './header.ts';
import {
  type Lesson,
  PACES,
  type Part,
  type Prose,
  type Question,
  VIEWS,
  type View,
} from './lesson.ts';
import {
  CLAIM_KINDS,
  claimKindOf,
  linesOf,
  MAX_NESTING,
  placeOf,
  readMarkdown,
  TOO_DEEP,
} from './markdown.ts';
import { nearMisses, respelt } from './near-misses.ts';

type Draft = { -readonly [Key in keyof Part]: Part[Key] } & { prose: RootContent[] };

const TEXT_NODES = new Set(
  'paragraph text emphasis strong inlineCode break link list listItem blockquote code heading table tableRow tableCell'.split(
    ' ',
  ),
);

function proseOf(nodes: readonly RootContent[], depth = 0): Prose {
  return nodes.flatMap((node) => {
    if (!TEXT_NODES.has(node.type)) fail(placeOf(node), `a lesson cannot have ${node.type} here`);
    if (depth > MAX_NESTING) fail(placeOf(node), TOO_DEEP);
    if (node.type === 'link' && claimKindOf(node)) return proseOf(node.children, depth + 1);
    if (node.type === 'link' && !/^(https?:\/\/|#\/)/i.test(node.url)) {
      fail(
        placeOf(node),
        `a link must start with https://, http:// or #/, or be ${listOf(CLAIM_KINDS)}`,
      );
    }
    const { position: _, ...rest } = node;
    return (
      'children' in rest ? { ...rest, children: proseOf(rest.children, depth + 1) } : rest
    ) as RootContent;
  });
}

function parseOption(item: ListItem): Question['options'][number] {
  const [first, ...feedback] = item.children;
  const [start, ...words] = first?.type === 'paragraph' ? first.children : [];
  const [, mark, value] =
    (start?.type === 'text' && /^\[([ xX])\]\s*(.*)$/s.exec(start.value)) || [];
  if (value === undefined) fail(placeOf(item), 'expected an answer to start with "[ ]" or "[x]"');
  const text = proseOf([{ type: 'text', value }, ...words]);
  return { text, correct: mark !== ' ', feedback: proseOf(feedback) };
}

function parseQuestion(node: ContainerDirective): Question {
  const list = node.children.at(-1);
  if (list?.type !== 'list')
    fail(placeOf(node), 'expected the question to end with a list of answers');
  const options = list.children.map(parseOption);
  if (options.filter(({ correct }) => correct).length !== 1) {
    fail(placeOf(list), 'expected exactly one answer marked "[x]"');
  }
  return { prompt: proseOf(node.children.slice(0, -1)), options };
}

function applyBlock(part: Draft, node: ContainerDirective): void {
  const place = placeOf(node);
  const name = oneOf(node.name, ['predict', 'recap'], 'a ":::" block', place);
  if (name === 'predict' ? part.question : part.recap)
    fail(place, `a part has one ${name} at most`);
  if (name === 'predict') part.question = parseQuestion(node);
  else part.recap = proseOf(node.children);
}

function applyStage(part: Draft, node: LeafDirective): void {
  const place = placeOf(node);
  oneOf(node.name, ['stage'], 'a "::" line', place);
  for (const [key, value] of Object.entries(node.attributes ?? {})) {
    if (oneOf(key, ['views', 'pace'], 'an attribute of stage', place) === 'pace') {
      part.pace = oneOf(value ?? '', PACES, 'a pace', place);
    } else {
      part.views = wordsOf(value ?? '').map((view) => oneOf(view, VIEWS, 'a view', place));
    }
  }
}

function addTo(part: Draft, node: RootContent): void {
  if (node.type === 'containerDirective') applyBlock(part, node);
  else if (node.type === 'leafDirective') applyStage(part, node);
  else part.prose.push(...proseOf([node]));
}

function refuseIdleParts(parts: readonly Part[], scenario: readonly string[]): void {
  if (parts.length === 0) fail(startOfLine(scenario.length), 'expected a "## heading"');
  for (const [index, { line }] of parts.entries()) {
    const own = scenario.slice(line, parts[index + 1]?.line);
    if (!own.some((it) => it.trim()))
      fail(startOfLine(line), 'expected a scenario block in this part');
  }
}

/** A lesson, with what its author's checks need. */
export interface ReadLesson {
  readonly lesson: Lesson;
  readonly nodes: readonly RootContent[];
  readonly needs: readonly Place[];
  /** What opens, but probably not as it was meant to. */
  readonly warnings: readonly Problem[];
}

function readLines(lines: readonly string[]): ReadLesson {
  const nodes = readMarkdown(lines);
  const { header, needs, warnings } = parseHeader(nodes[0]);
  const scenario = lines.map(() => '');
  const introduction: RootContent[] = [];
  const parts: Draft[] = [];

  for (const node of nodes.slice(1)) {
    const part = parts.at(-1);
    const { line } = placeOf(node);
    if (node.type === 'heading' && node.depth === 2) {
      const views: readonly View[] = part?.views ?? ['memory', 'source'];
      parts.push({ title: textOf(proseOf(node.children)), line, views, pace: 'step', prose: [] });
    } else if (node.type === 'code' && node.lang === 'scenario') {
      if (!part) fail(placeOf(node), 'expected a "## heading" before the first scenario block');
      for (const [index, code] of node.value.split('\n').entries()) scenario[line + index] = code;
    } else if (part) {
      addTo(part, node);
    } else if (node.type.endsWith('Directive')) {
      fail(placeOf(node), 'expected a "## heading" before this line');
    } else {
      introduction.push(...proseOf([node]));
    }
  }
  refuseIdleParts(parts, scenario);
  const lesson = { ...header, introduction, parts, scenario: scenario.join('\n') };
  return { lesson, nodes, needs, warnings: [...warnings, ...nearMisses(nodes, lines)] };
}

/** Throws an InputError at the first mistake. The scenario is checked when it is compiled. */
export function readLesson(text: string): ReadLesson {
  const lines = linesOf(text);
  const mended = respelt(lines);
  try {
    return readLines(mended);
  } catch (error) {
    if (!(error instanceof InputError) || mended.every((it, at) => it === lines[at])) throw error;
    // Format 1 shows such lines as text, and a lesson that opens so must go on opening.
    const literal = readLines(lines);
    return { ...literal, warnings: [...error.problems, ...literal.warnings] };
  }
}

export const parseLesson = (text: string): Lesson => readLesson(text).lesson;
