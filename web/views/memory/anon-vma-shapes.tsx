// The shapes of the anon_vmas view: each list, and the links on it.

import type { JSX } from 'react';
import { count, letter, number } from '../../../lib/text/index.ts';
import { described } from '../../stage/drawing.tsx';
import { Body, Label, Line } from '../../stage/parts.tsx';
import { shape } from '../../stage/scene.ts';
import { textWidth, wordingFor } from '../../stage/text.ts';
import type { ShownAnonVma, ShownLink } from './capture.ts';
import { withAnonVma, withVma } from './emphasis.ts';
import { anonVmaFacts, linkFacts } from './facts.ts';
import type { In } from './shapes.tsx';

function AnonVma({ node }: In<{ anonVma: ShownAnonVma; compact: boolean }>): JSX.Element {
  const { id, parent, links, listed } = node.anonVma;
  const title = node.compact && links > listed.length ? letter(id) : `anon_vma ${letter(id)}`;
  const spare = node.width - 24 - textWidth(title, 12);
  const note =
    links > listed.length
      ? `+${number(links - listed.length)} more`
      : parent
        ? `child of ${letter(parent)}`
        : '';
  return (
    <>
      <Body node={node} radius={14} />
      <Label x={12} y={15} size={12} width={node.width - 24} anchor="start" className="mono strong">
        {title}
      </Label>
      <Label x={node.width - 11} y={15} size={10} width={spare} anchor="end" className="faint">
        {wordingFor([note, note.replace(/ more|^child.*/, '')], spare, 10, 'text')}
      </Label>
    </>
  );
}

function Link({ node }: In<{ link: ShownLink; own: boolean }>): JSX.Element {
  const { process, name } = node.link;
  return (
    <g className={node.own ? 'solid' : 'pale'}>
      <Body node={node} radius={6} />
      <Line node={node} y={node.height / 2} size={11.5} says={[`${process}'s ${name}`, process]} />
    </g>
  );
}

export const anonVmaNode = shape('anon_vma', 'inner', AnonVma, ({ anonVma, step }) => ({
  ...described(`anon_vma ${letter(anonVma.id)}: lists ${count(anonVma.links, 'VMA')}`),
  radius: 15,
  facts: () => anonVmaFacts(anonVma),
  related: () => withAnonVma(anonVma, step),
}));

export const linkNode = shape('link', 'content', Link, ({ link, own, step }) => ({
  ...described(
    `Link to ${link.process}'s ${link.name}, ${own ? 'whose new pages go in this anon_vma' : 'which joined at a fork'}`,
  ),
  pid: link.pid,
  badgeAt: 'side',
  pin: { pid: link.pid, address: link.start },
  facts: () => linkFacts(link, own),
  related: () => withVma(link.id, step),
}));
