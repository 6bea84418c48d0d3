// Lines that are nearly directives. Those that can mean only one thing are respelt, and the rest
// get a warning.
import type { Code, RootContent } from 'mdast';
import { didYouMean, type Problem, quote, startOfLine } from '../text/index.ts';
import { isChallenge } from './challenge.ts';
import { everyNode, placeOf } from './markdown.ts';

/** Pandoc's `::: predict`, `::: {.predict}` and `::: predict :::`. */
const BLOCK = /^( {0,3}:{3,}) *(?:\{ *\.?(predict|recap) *\}|(predict|recap))[ :]*$/i;
const STAGE = /^( {0,3}):{1,2} *stage *(\{.*\})[ :]*$/i;

function respell(line: string): string {
  const spaced = line.replaceAll('\t', ' ');
  const [, colons, braced, bare] = BLOCK.exec(spaced) ?? [];
  if (colons) return colons + (braced ?? bare);
  const [, indent, attributes] = STAGE.exec(spaced) ?? [];
  return attributes ? `${indent}::stage${attributes.replace(/[“”„‘’]/g, '"')}` : line;
}

/** With those lines as the Markdown reader wants them. Code keeps its spelling. */
export function respelt(lines: readonly string[]): string[] {
  let fence: string | undefined;
  return lines.map((line) => {
    const [, marks, after = ''] = /^\s*(`{3,}|~{3,})(.*)$/.exec(line) ?? [];
    if (marks && !fence && !after.includes('`')) fence = marks;
    else if (fence && marks?.startsWith(fence) && !after.trim()) fence = undefined;
    return fence ? line : respell(line);
  });
}

const NOT_RUN = 'so it is shown as text and not run';

function aboutCode({ lang, value }: Code, atTop: boolean): string | undefined {
  if (lang === 'scenario')
    return atTop
      ? undefined
      : `this scenario block is inside a list, a quotation or a ":::" block, ${NOT_RUN}`;
  const word = lang?.replace(/^\W+|\W+$/g, '') ?? '';
  if (/^(scenario|scn|mmscope)/i.test(word) || didYouMean(word, ['scenario']))
    return `this block is marked ${quote(lang ?? '')}, ${NOT_RUN}; did you mean "scenario"?`;
  const hidden = !lang && /^\s*(```\s*scenario|::+\s*(stage|predict|recap))/im.test(value);
  return hidden
    ? 'this is indented or fenced as code, so the directive in it is shown as text'
    : undefined;
}

function aboutLine(text: string): string | undefined {
  if (/^\s*(::|:\s*(stage|predict|recap)\b|stage\s*\{|[;:]{3})/i.test(text))
    return `${quote(text.trim())} is shown as text; a directive is ::stage{…}, :::predict, :::recap, :::challenge, :::afterword[…] or a closing :::, alone on its line`;
  if (/^\s*##[^#\s]/.test(text)) return 'this starts no part; put a space after the "##"';
  const fenced = /^\s*(`{1,2}|'{3}|´{3}|’{3})\s*scenario\s*$/i.test(text);
  return fenced ? 'a scenario block opens with three backticks, so this is not run' : undefined;
}

function aboutNode(node: RootContent, atTop: boolean): string | undefined {
  if (node.type === 'code') return aboutCode(node, atTop);
  if (node.type === 'heading' && node.depth === 2 && !atTop)
    return 'this heading starts no part, as it is inside another block; is a closing ":::" missing?';
  if (node.type === 'leafDirective' && node.children.length > 0)
    return 'what is in [brackets] here is ignored; attributes go in {braces}';
  if (node.type !== 'containerDirective' || node.name.toLowerCase() === 'challenge')
    return undefined;
  const attributed = Object.keys(node.attributes ?? {}).length > 0;
  return attributed ? `":::${node.name}" takes no attributes, so these are ignored` : undefined;
}

export function nearMisses(nodes: readonly RootContent[], lines: readonly string[]): Problem[] {
  const running = nodes.filter(isChallenge).flatMap(({ children }) => children);
  const top = new Set([...nodes, ...running.filter(({ type }) => type === 'code')]);
  return everyNode(nodes).flatMap((node): Problem[] => {
    const { start, end } = node.position ?? {};
    if (node.type !== 'paragraph' || !start || !end) {
      const message = aboutNode(node, top.has(node));
      return message ? [{ place: placeOf(node), message }] : [];
    }
    return lines.slice(start.line - 1, end.line).flatMap((text, index) => {
      const message = aboutLine(index === 0 ? text.slice(start.column - 1) : text);
      return message ? [{ place: startOfLine(start.line + index), message }] : [];
    });
  });
}
