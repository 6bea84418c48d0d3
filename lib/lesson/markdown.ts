// A lesson's text as a tree of Markdown nodes, each with its place.
import type { Link, Nodes, RootContent } from 'mdast';
import { directiveFromMarkdown } from 'mdast-util-directive';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { frontmatterFromMarkdown } from 'mdast-util-frontmatter';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { directive } from 'micromark-extension-directive';
import { frontmatter } from 'micromark-extension-frontmatter';
import { gfmTable } from 'micromark-extension-gfm-table';
import { fail, number, type Place, splitLines, startOfLine } from '../text/index.ts';

/** A link to one of these words is no link, but says how `mmscope check` is to verify its text. */
export const CLAIM_KINDS = ['is', 'about', 'if', 'given', 'fact'] as const;
export type ClaimKind = (typeof CLAIM_KINDS)[number];

export const claimKindOf = ({ url }: Link): ClaimKind | undefined =>
  CLAIM_KINDS.find((kind) => kind === url);

export function placeOf({ position }: Nodes): Place {
  return { line: position?.start.line ?? 1, column: position?.start.column ?? 1, length: 0 };
}

export const MAX_NESTING = 32;
export const TOO_DEEP = `text is limited to ${MAX_NESTING} levels inside one another`;
const MAX_LENGTH = 128 * 1024;

const matchesIn = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** The quotations and list items that a line opens or continues. */
const markersOf = (line: string): number =>
  matchesIn(/^[\s>*+\d.)-]*/.exec(line)?.[0] ?? '', />|[*+.)-](\s|$)/g);

/** The parser's time grows with the square of each of these, so they are counted before it starts. */
const COSTLY = [
  {
    most: 2000,
    what: 'list items, quoted lines, underlines and ":::" lines',
    countIn: (line: string) => markersOf(line) || Number(/^\s*(=|:::)/.test(line)),
  },
  {
    most: 2000,
    what: 'lines that could be rows of a table',
    countIn: (line: string) => Number(line.includes('|')),
  },
  {
    most: 200,
    what: 'links with no blank line between',
    countIn: (line: string) => matchesIn(line, /\]\(/g),
    endsAtBlank: true,
  },
  {
    most: 2000,
    what: 'of the signs *, _, [, ], < and ` with no blank line between',
    countIn: (line: string) => matchesIn(line, /[*_[\]<`]/g),
    endsAtBlank: true,
  },
];

function refuseDepth(lines: readonly string[]): void {
  let blocks = 0;
  for (const [index, line] of lines.entries()) {
    if (line.includes(':::')) blocks = Math.max(0, blocks + (/::: *[\w{]/.test(line) ? 1 : -1));
    if (markersOf(line) + blocks > MAX_NESTING) fail(startOfLine(index + 1), TOO_DEEP);
  }
}

function refuseExcess(lines: readonly string[]): void {
  for (const { most, what, countIn, endsAtBlank } of COSTLY) {
    let total = 0;
    for (const [index, line] of lines.entries()) {
      total = endsAtBlank && /^[ \t]*$/.test(line) ? 0 : total + countIn(line);
      if (total > most)
        fail(startOfLine(index + 1), `a lesson is limited to ${number(most)} ${what}`);
    }
  }
}

export function linesOf(text: string): string[] {
  if (text.length > MAX_LENGTH) fail(undefined, 'a lesson is limited to 128 KiB');
  // Text pasted from a slide brings non-breaking spaces, and Markdown takes no "##" before one for a heading.
  const lines = splitLines(text.replaceAll('\u00A0', ' '));
  // A header must start the file, so its dashes move up over any blank lines, and no other line moves.
  const dashes = lines.findIndex((line) => line.trim());
  if (lines[dashes]?.trim() === '---') lines.unshift(lines.splice(dashes, 1).join('').trim());
  return lines;
}

export function readMarkdown(lines: readonly string[]): RootContent[] {
  refuseDepth(lines);
  refuseExcess(lines);
  return fromMarkdown(lines.join('\n'), {
    // Block directives only: the inline kind would swallow the colon of "parent:fork".
    extensions: [frontmatter(), { flow: directive().flow }, gfmTable()],
    mdastExtensions: [frontmatterFromMarkdown(), directiveFromMarkdown(), gfmTableFromMarkdown()],
  }).children;
}

/** These nodes and all inside them, each before its children. */
export function everyNode(nodes: readonly RootContent[]): RootContent[] {
  return nodes.flatMap((node) => ('children' in node ? [node, ...everyNode(node.children)] : node));
}
