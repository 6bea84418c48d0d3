// A frame of RAM: its number, its contents, and how many PTEs point at it.

import type { JSX } from 'react';
import { count } from '../../../lib/text/index.ts';
import { type FrameRecord, ZERO_PFN } from '../../../wasm/index.ts';
import { described } from '../../stage/drawing.tsx';
import { Body, Line } from '../../stage/parts.tsx';
import { shape } from '../../stage/scene.ts';
import { textWidth } from '../../stage/text.ts';
import { frameFacts } from '../common/facts.ts';
import { pagesOf } from '../common/processes.ts';
import { describeFrame } from '../common/words.ts';
import { withFrame } from './emphasis.ts';
import type { In } from './shapes.tsx';

type FrameProps = In<{ frame: FrameRecord }>;

function Contents({ node }: FrameProps): JSX.Element {
  const { pfn, value, mapcount, locked } = node.frame;
  const size = Math.max(10, Math.min(24, (node.width - 4) / textWidth(String(value), 1.15)));
  const foot = pfn === ZERO_PFN ? ['zero page', 'zeros'] : [count(mapcount, 'PTE'), `×${mapcount}`];
  return (
    <>
      <Line node={node} y={33} size={size} className="value" says={[locked ? '' : String(value)]} />
      <Line
        node={node}
        y={56}
        size={10.5}
        className={mapcount > 1 ? 'strong' : 'faint'}
        says={foot}
      />
    </>
  );
}

function Frame({ node }: FrameProps): JSX.Element {
  const { pfn, use, free } = node.frame;
  const words = free
    ? ['free']
    : use === 'table'
      ? ['page', 'table']
      : use === 'slab' || use === 'driver'
        ? ['kernel', 'data']
        : [];
  return (
    <g className={free ? 'free' : use}>
      <Body node={node} radius={1} />
      <Line
        node={node}
        y={11}
        size={11}
        className="faint"
        says={[`frame ${pfn}`, `#${pfn}`, String(pfn)]}
      />
      {words.length === 0 && <Contents node={node} />}
      {words.map((word, index) => (
        <Line
          key={word}
          node={node}
          y={46 - words.length * 7 + index * 14}
          size={10.5}
          className="faint"
          says={[word]}
        />
      ))}
    </g>
  );
}

export const frameNode = shape('frame', 'content', Frame, ({ frame, step }) => ({
  ...described(`Frame ${frame.pfn}: ${describeFrame(frame)}`),
  radius: 3,
  facts: () => frameFacts(frame, pagesOf(step)),
  related: () => withFrame(frame.pfn, step),
}));
