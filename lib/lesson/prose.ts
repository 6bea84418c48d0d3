// Markdown that holds nothing but text. Any other kind of node is refused, not dropped.
import type { RootContent } from 'mdast';
import { fail, listOf } from '../text/index.ts';
import type { Prose } from './lesson.ts';
import { CLAIM_KINDS, claimKindOf, MAX_NESTING, placeOf, TOO_DEEP } from './markdown.ts';

const TEXT_NODES = new Set(
  'paragraph text emphasis strong inlineCode break link list listItem blockquote code heading table tableRow tableCell'.split(
    ' ',
  ),
);

export function proseOf(nodes: readonly RootContent[], depth = 0): Prose {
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
