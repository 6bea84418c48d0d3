// What a lesson's prose says that the simulator can confirm, and the numbers that it leaves unmarked.
import type { ListItem, Nodes, Text } from 'mdast';
import { toString as textOf } from 'mdast-util-to-string';
import { type ClaimKind, claimKindOf, isGoalList, placeOf } from '../lesson/index.ts';
import type { Place } from '../text/index.ts';

export interface Claim {
  readonly kind: ClaimKind;
  readonly text: string;
  readonly query: string;
  readonly place: Place;
}

export interface Answer {
  readonly correct: boolean;
  readonly claims: readonly Claim[];
  readonly place: Place;
}

export interface Claims {
  /** Those outside the answers' own words. */
  readonly figures: Claim[];
  readonly answers: Answer[];
  readonly unmarked: { readonly text: string; readonly place: Place }[];
}

/** Digits that stand alone, unlike those of `x86` and `32-bit`. */
const NUMBER = /(?<![\w.]|\p{L}\d*-)(?:0x[\da-f]+|\d+(?:[,.]\d+)*)(?!\w|[,.]\d|-bit)/giu;
const YEAR_OR_VERSION = /^((19|20)\d\d|\d+\.\d+\.\d+)$/;

function unmarkedIn(node: Text): Claims['unmarked'] {
  const start = placeOf(node);
  return [...node.value.matchAll(NUMBER)].flatMap(({ 0: text, index }) => {
    const before = node.value.slice(0, index);
    if (YEAR_OR_VERSION.test(text) || /(Linux|CPU)\s$/.test(before)) return [];
    const lines = before.split('\n');
    const column = (lines.length > 1 ? 1 : start.column) + (lines.at(-1)?.length ?? 0);
    return [{ text, place: { line: start.line + lines.length - 1, column, length: 0 } }];
  });
}

function collect(node: Nodes, found: Claims): void {
  if (node.type === 'list' && isGoalList(node)) return;
  const kind = node.type === 'link' && claimKindOf(node);
  if (kind) {
    found.figures.push({ kind, text: textOf(node), query: node.title ?? '', place: placeOf(node) });
  } else if (node.type === 'text') {
    found.unmarked.push(...unmarkedIn(node));
  } else if ('children' in node && node.type !== 'heading') {
    const answers =
      node.type === 'containerDirective' &&
      node.name.toLowerCase() === 'predict' &&
      node.children.at(-1);
    for (const child of node.children) {
      if (child === answers && child.type === 'list') {
        for (const item of child.children) collectAnswer(item, found);
      } else collect(child, found);
    }
  }
}

/** A wrong answer's numbers are wrong on purpose, but its explanation must be true. */
function collectAnswer(item: ListItem, found: Claims): void {
  const [words, ...feedback] = item.children;
  const own: Claims = { figures: [], answers: [], unmarked: [] };
  if (words) collect(words, own);
  const correct = !textOf(words).startsWith('[ ]');
  found.answers.push({ correct, claims: own.figures, place: placeOf(item) });
  if (correct) found.unmarked.push(...own.unmarked);
  for (const node of feedback) collect(node, found);
}

/** Of a lesson that has been read. */
export function claimsOf(nodes: readonly Nodes[]): Claims {
  const found: Claims = { figures: [], answers: [], unmarked: [] };
  for (const node of nodes) collect(node, found);
  return found;
}
