// A lesson's Markdown as React elements. No HTML is ever parsed, so its text stays text.
import type { RootContent, Table } from 'mdast';
import { createElement, Fragment, type JSX, memo, type ReactNode } from 'react';
import type { Prose as Nodes } from '../../../lib/lesson/index.ts';
import { withTerms } from '../../narration/Terms.tsx';
import { Link } from './Link.tsx';

const TAGS: Partial<Record<RootContent['type'], string>> = {
  paragraph: 'p',
  emphasis: 'em',
  strong: 'strong',
  listItem: 'li',
  blockquote: 'blockquote',
  heading: 'h3',
};

function drawTable({ children, align }: Table, seen: Set<string> | undefined): ReactNode {
  const [head, ...body] = children.map((row, index) =>
    createElement(
      'tr',
      null,
      ...row.children.map((cell, column) =>
        createElement(
          index === 0 ? 'th' : 'td',
          { className: align?.[column] ?? undefined },
          ...cell.children.map((child) => draw(child, seen)),
        ),
      ),
    ),
  );
  return (
    <table className="prose-table">
      <thead>{head}</thead>
      {createElement('tbody', null, ...body)}
    </table>
  );
}

/** Without `seen`, terms stay plain, as they must inside a button or a link. */
function draw(node: RootContent, seen: Set<string> | undefined): ReactNode {
  if (node.type === 'text') return seen ? withTerms(node.value, seen) : node.value;
  if (node.type === 'inlineCode') return <code>{node.value}</code>;
  if (node.type === 'code') return <pre>{node.value}</pre>;
  if (node.type === 'table') return drawTable(node, seen);
  if (!('children' in node)) return <br />;
  const children = node.children.map((child) =>
    draw(child, node.type === 'link' ? undefined : seen),
  );
  if (node.type === 'link') return createElement(Link, { to: node.url }, ...children);
  const tag = node.type === 'list' ? (node.ordered ? 'ol' : 'ul') : (TAGS[node.type] ?? 'div');
  return createElement(tag, null, ...children);
}

export const Prose = memo(function Prose({
  nodes,
  plain,
}: {
  nodes: Nodes;
  plain?: boolean;
}): JSX.Element {
  const seen = plain ? undefined : new Set<string>();
  return createElement(Fragment, null, ...nodes.map((node) => draw(node, seen)));
});
