// Reads a lesson's Markdown.
import type { ListItem, RootContent } from 'mdast';
import type { ContainerDirective, LeafDirective } from 'mdast-util-directive';
import { toString as textOf } from 'mdast-util-to-string';
import { fail, InputError, oneOf, type Problem, startOfLine } from '../text/index.ts';
import { parseChallenge } from './challenge.ts';
import { isSequel, parseHeader, parseSequel, type ReadHeader } from './header.ts';
import {
  type Episode,
  episodesOf,
  type Lesson,
  type Part,
  partsOf,
  type Question,
} from './lesson.ts';
import { linesOf, placeOf, readMarkdown } from './markdown.ts';
import { nearMisses, respelt } from './near-misses.ts';
import { proseOf } from './prose.ts';
import { parseStage } from './stage.ts';

type Draft<T> = { -readonly [Key in keyof T]: T[Key] };

const UNWRITTEN = { introduction: [], afterwords: [] };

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

function parseAfterword(node: ContainerDirective): Episode['afterwords'][number] {
  const [label, ...rest] = node.children;
  if (label?.type !== 'paragraph' || !label.data?.directiveLabel)
    fail(placeOf(node), 'expected a title, as in ":::afterword[In real Linux]"');
  return { title: textOf(proseOf([label])), prose: proseOf(rest) };
}

function applyBlock(episode: Draft<Episode>, part: Draft<Part>, node: ContainerDirective): void {
  const place = placeOf(node);
  const name = oneOf(
    node.name,
    ['predict', 'recap', 'afterword', 'challenge'],
    'a ":::" block',
    place,
  );
  const earlier = { predict: part.question, recap: part.recap, challenge: episode.challenge };
  if (name !== 'afterword' && earlier[name])
    fail(place, `a ${name === 'challenge' ? 'lesson' : 'part'} has one ${name} at most`);
  if (name === 'predict') part.question = parseQuestion(node);
  else if (name === 'recap') part.recap = proseOf(node.children);
  else if (name === 'challenge') episode.challenge = parseChallenge(node, part.views);
  else episode.afterwords = [...episode.afterwords, parseAfterword(node)];
}

function applyStage(part: Draft<Part>, node: LeafDirective): void {
  oneOf(node.name, ['stage'], 'a "::" line', placeOf(node));
  Object.assign(part, parseStage(node));
}

function addTo(episode: Draft<Episode>, part: Draft<Part> | undefined, node: RootContent): void {
  const scenario = node.type === 'code' && node.lang === 'scenario';
  if (!part && (scenario || node.type.endsWith('Directive'))) {
    const what = scenario ? 'the first scenario block' : 'this line';
    fail(placeOf(node), `expected a "## heading" before ${what}`);
  }
  if (!part) episode.introduction = episode.introduction.concat(proseOf([node]));
  else if (node.type === 'containerDirective') applyBlock(episode, part, node);
  else if (node.type === 'leafDirective') applyStage(part, node);
  else if (!scenario) part.prose = part.prose.concat(proseOf([node]));
}

function refuseIdleParts(lesson: Lesson, scenario: readonly string[]): void {
  for (const episode of episodesOf(lesson)) {
    if (partsOf(lesson, episode).length === 0)
      fail(startOfLine(episode.line || scenario.length), 'expected a "## heading"');
  }
  for (const [index, { line }] of lesson.parts.entries()) {
    const own = scenario.slice(line, lesson.parts[index + 1]?.line);
    if (!own.some((it) => it.trim()))
      fail(startOfLine(line), 'expected a scenario block in this part');
  }
}

/** A lesson, with what its author's checks need. */
export interface ReadLesson {
  readonly lesson: Lesson;
  readonly nodes: readonly RootContent[];
  readonly needs: ReadHeader<unknown>['needs'];
  /** What opens, but probably not as it was meant to. */
  readonly warnings: readonly Problem[];
}

function readLines(lines: readonly string[]): ReadLesson {
  const nodes = readMarkdown(lines);
  const top = parseHeader(nodes[0]);
  const headers: ReadHeader<unknown>[] = [top];
  const { format: _, ...header } = top.header;
  const first = { ...header, ...UNWRITTEN, line: 0 };
  const scenario = lines.map(() => '');
  const [parts, sequels]: [Draft<Part>[], Draft<Episode>[]] = [[], []];

  for (const node of nodes.slice(1)) {
    const { line } = placeOf(node);
    if (isSequel(node)) {
      const sequel = parseSequel(node);
      headers.push(sequel);
      sequels.push({ era: header.era, ...sequel.header, ...UNWRITTEN, line });
    } else if (node.type === 'heading' && node.depth === 2) {
      const views = parts.at(-1)?.views ?? ['memory', 'source'];
      parts.push({ title: textOf(proseOf(node.children)), line, views, pace: 'step', prose: [] });
    } else {
      const [episode, part] = [sequels.at(-1) ?? first, parts.at(-1)];
      addTo(episode, part && part.line > episode.line ? part : undefined, node);
      if (node.type === 'code' && node.lang === 'scenario')
        for (const [index, code] of node.value.split('\n').entries()) scenario[line + index] = code;
    }
  }
  const lesson = { ...first, parts, sequels, scenario: scenario.join('\n') };
  refuseIdleParts(lesson, scenario);
  const warnings = [...headers.flatMap((it) => it.warnings), ...nearMisses(nodes, lines)];
  return { lesson, nodes, needs: headers.flatMap((it) => it.needs), warnings };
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
