// The shapes of the address line and the gap tree.

import type { JSX } from 'react';
import { count } from '../../../lib/text/index.ts';
import { HUGE, pages } from '../../../lib/timeline/index.ts';
import { PAGE_SIZE } from '../../../wasm/index.ts';
import { Body, Label, Line } from '../../stage/parts.tsx';
import { type ShapeProps, shape } from '../../stage/scene.ts';
import type { AreaNode } from './capture.ts';

/** A stretch of the address line. */
export interface Span {
  readonly is: 'vma' | 'hole' | 'fold';
  /** The first that fits is written on it. */
  readonly says: readonly string[];
  /** A mark for each page, with its cache colour if it has one. */
  readonly ticks: readonly { readonly x: number; readonly width: number; readonly text: string }[];
  readonly verdict: 'refused' | 'chosen' | undefined;
}

/** A node of the gap tree, or a folded subtree. With one line of text, it has no name. */
export type BranchContent = { readonly area: AreaNode; readonly lines: 1 | 2 | 3 };

/** A dotted line straight down, from something to its place on the address line. */
function Guide({ node }: ShapeProps<unknown>): JSX.Element {
  return <path className="dots" d={`M0,0V${node.height}`} />;
}

/** In pages. */
export const gapSize = (bytes: bigint): string =>
  bytes >= HUGE ? 'huge' : String(bytes / PAGE_SIZE);

function SpanShape({ node }: ShapeProps<{ span: Span }>): JSX.Element {
  const { width, height } = node;
  const { is, says, ticks, verdict = '' } = node.span;
  const look = { vma: 'solid', hole: 'empty', fold: 'pale' }[is];
  const coloured = ticks.some(({ text }) => text);
  return (
    <g className={`${look} ${verdict}`}>
      <Body node={node} radius={2} />
      <Line
        node={node}
        y={coloured ? 11 : 15}
        size={11}
        className={is === 'vma' ? 'mono' : 'strong'}
        says={[...says]}
      />
      {is === 'fold' && <Line node={node} y={28} size={10} says={['VMAs', '']} />}
      {ticks.map(({ x, width: pitch, text }) => (
        <g key={x}>
          {x > 0 && <path className="tick" d={`M${x},${height}v${coloured ? -12 : -7}`} />}
          <Label x={x + pitch / 2} y={height - 7} size={9.5} width={pitch} className="faint">
            {text}
          </Label>
        </g>
      ))}
      {verdict === 'refused' && (
        <path className="cross" d={`M${width / 2 - 4},-12l8,8m0,-8l-8,8`} />
      )}
    </g>
  );
}

type Row = {
  readonly y: number;
  readonly size: number;
  readonly text: string;
  readonly look?: string;
};

function rowsOf({ area, lines }: BranchContent): Row[] {
  const [gap, max] = [`gap ${gapSize(area.gap)}`, `max ${gapSize(area.largest)}`];
  const title = area.folded ? count(area.folded, 'VMA') : area.name;
  if (lines === 1) return [{ y: 8.5, size: 10, text: `${area.folded ? title : gap}, ${max}` }];
  if (lines === 2)
    return [
      { y: 7.5, size: 10.5, text: title, look: area.folded ? '' : 'mono strong' },
      { y: 20, size: 10, text: area.folded ? max : `${gap}, ${max}` },
    ];
  return [
    { y: 10, size: 11.5, text: title, look: 'mono strong' },
    { y: 23, size: max.length > 6 ? 9 : 11.5, text: max, look: 'strong' },
    { y: 35, size: gap.length > 6 ? 9.5 : 10.5, text: gap },
  ];
}

/** A red node has round corners, so that colour alone never tells it from a black one. */
function Branch({ node }: ShapeProps<BranchContent>): JSX.Element {
  const { folded, red } = node.area;
  return (
    <g className={folded ? 'empty' : red ? 'red' : 'black'}>
      <Body node={node} radius={red && !folded ? Math.min(12, node.height / 2) : 1} />
      {rowsOf(node).map(({ y, size, text, look }) => (
        <Line
          key={y}
          node={node}
          y={y}
          size={size}
          className={look}
          says={[text, text.replace(' VMAs', '')]}
        />
      ))}
    </g>
  );
}

function describeBranch({ name, gap, largest, red, folded }: AreaNode): string {
  if (folded)
    return `A subtree of ${count(folded, 'VMA')}, whose largest gap is ${pages(largest)}.`;
  return `The ${red ? 'red' : 'black'} node of ${name}. The gap just below it is ${pages(gap)}, and the largest in its subtree is ${pages(largest)}.`;
}

export const guideNode = shape('guide-line', 'backdrop', Guide);
export const spanNode = shape('span', 'content', SpanShape, ({ tip }) => ({
  spoken: tip,
  radius: 3,
}));
export const branchNode = shape('branch', 'content', Branch, ({ area }) => ({
  spoken: describeBranch(area),
  tip: describeBranch(area),
}));
