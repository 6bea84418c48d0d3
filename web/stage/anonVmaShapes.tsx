// The shapes of the anon_vmas view: each list, the links on it, and a VMA's chain of lists.
import type { JSX } from 'react';
import { letter, number } from '../../lib/text/index.ts';
import { CHAIN_PITCH, textWidth } from './metrics.ts';
import { Body, Label, Line, type Props, wording } from './parts.tsx';

export function Chain({
  ids,
  own,
  right,
}: {
  ids: readonly number[];
  own: number;
  right: number;
}): JSX.Element[] {
  return ids.map((id, index) => (
    <g
      key={id}
      className={id === own ? 'chain own' : 'chain'}
      transform={`translate(${right - 10 - (ids.length - 1 - index) * CHAIN_PITCH},14)`}
    >
      <circle r={9} />
      <Label x={0} y={0} size={id > 26 ? 8 : 11} width={18}>
        {letter(id)}
      </Label>
    </g>
  ));
}

export function AnonVma({ node, compact }: Props<'anon_vma'>): JSX.Element {
  const { id, parent, links, listed } = node.anonVma;
  const title = compact && links > listed.length ? letter(id) : `anon_vma ${letter(id)}`;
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
        {wording(spare, 10, note, note.replace(/ more|^child.*/, ''))}
      </Label>
    </>
  );
}

export function Link({ node }: Props<'link'>): JSX.Element {
  const { process, name } = node.link;
  return (
    <g className={node.own ? 'writable' : 'read-only'}>
      <Body node={node} radius={6} />
      <Line node={node} y={node.height / 2} size={11.5} says={[`${process}'s ${name}`, process]} />
    </g>
  );
}
