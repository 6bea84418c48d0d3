// A lesson's text as a tree of Markdown nodes, each with its place.
import type { Link, Nodes, RootContent } from 'mdast';
import { directiveFromMarkdown } from 'mdast-util-directive';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { frontmatterFromMarkdown } from 'mdast-util-frontmatter';
import { directive } from 'micromark-extension-directive';
import { frontmatter } from 'micromark-extension-frontmatter';
import { fail, type Place, startOfLine } from '../problem.ts';
import { splitLines } from '../text.ts';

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
const [MAX_LINKS, MAX_LINKS_TOGETHER] = [10_000, 200];

/** The parser's time grows with the square of these, so they are counted before it starts. */
function refuseExcess(lines: readonly string[]): void {
  let [blocks, links, together] = [0, 0, 0];
  for (const [index, line] of lines.entries()) {
    const place = startOfLine(index + 1);
    const margin = /^[\s>*+\d.)-]*/.exec(line.slice(0, 8 * MAX_NESTING))?.[0] ?? '';
    const markers = /^[\s*-]*$/.test(line) ? 0 : (margin.match(/>|[*+.)-]\s/g)?.length ?? 0);
    if (line.includes(':::')) blocks = Math.max(0, blocks + (/:::\w/.test(line) ? 1 : -1));
    if (markers + blocks > MAX_NESTING) fail(place, TOO_DEEP);
    const found = line.split('](').length - 1;
    links += found;
    together = line.trim() ? together + found : 0;
    if (links > MAX_LINKS || together > MAX_LINKS_TOGETHER)
      fail(
        place,
        `a lesson is limited to ${MAX_LINKS} links, and ${MAX_LINKS_TOGETHER} with no blank line between`,
      );
  }
}

export function readMarkdown(text: string): { lines: string[]; nodes: RootContent[] } {
  // Text pasted from a slide brings non-breaking spaces, and Markdown takes no "##" before one for a heading.
  const lines = splitLines(text.replaceAll('\u00A0', ' '));
  refuseExcess(lines);
  // A header must start the file, so its dashes move up over any blank lines, and no other line moves.
  const dashes = lines.findIndex((line) => line.trim());
  if (lines[dashes]?.trim() === '---') lines.unshift(lines.splice(dashes, 1).join('').trim());
  const { children } = fromMarkdown(lines.join('\n'), {
    // Block directives only: the inline kind would swallow the colon of "parent:fork".
    extensions: [frontmatter(), { flow: directive().flow }],
    mdastExtensions: [frontmatterFromMarkdown(), directiveFromMarkdown()],
  });
  return { lines, nodes: children };
}
