// A frame of RAM: its number, its contents, and who has it.

import type { JSX } from 'react';
import { count, duration } from '../../../lib/text/index.ts';
import { type FrameRecord, ZERO_PFN } from '../../../wasm/index.ts';
import { described } from '../../stage/drawing.tsx';
import { Body, Line } from '../../stage/parts.tsx';
import { shape } from '../../stage/scene.ts';
import { textWidth } from '../../stage/text.ts';
import { frameFacts } from '../common/facts.ts';
import { pagesOf } from '../common/processes.ts';
import { describeFrame } from '../common/words.ts';
import { withFrame } from './emphasis.ts';
import type { FrameMarks } from './owners.ts';
import type { In } from './shapes.tsx';

type FrameProps = In<{ frame: FrameRecord; marks: FrameMarks | undefined }>;

function Value({ node, value, word }: FrameProps & { value: number; word?: string }): JSX.Element {
  const size = Math.max(
    10,
    Math.min(word ? 18 : 24, (node.width - 4) / textWidth(String(value), 1.15)),
  );
  return (
    <>
      <Line node={node} y={word ? 28 : 33} size={size} className="value" says={[String(value)]} />
      {word && <Line node={node} y={43} size={10} className="strong word" says={[word]} />}
    </>
  );
}

/** The bottom line, in ever shorter wordings. */
function footOf({ frame, marks }: FrameProps['node']): string[] {
  const { pfn, free, mapcount, tagged, owner } = frame;
  if (marks?.wipe) return [duration(marks.wipe.ns)];
  if (marks?.oldTag) return [marks.oldTag, marks.oldTag.replace('uid ', '')];
  if (free) return tagged ? [`uid ${owner}`, String(owner)] : ['no tag'];
  return pfn === ZERO_PFN ? ['zero page', 'zeros'] : [count(mapcount, 'mapper'), `×${mapcount}`];
}

function Contents({ node }: FrameProps): JSX.Element {
  const { frame, marks } = node;
  const secret = marks?.secretOf === undefined ? undefined : 'secret';
  return (
    <>
      <Value node={node} value={frame.value} word={marks?.wipe ? 'wiped' : secret} />
      <Line
        node={node}
        y={56}
        size={10.5}
        className={frame.mapcount > 1 ? 'strong' : 'faint'}
        says={footOf(node)}
      />
      {/* The old contents lie on top, and are wiped away from the left. */}
      {marks?.wipe && (
        <g className="wipe fleeting">
          <rect x={1} y={19} width={node.width - 2} height={node.height - 20} />
          <Value node={node} value={marks.wipe.old} />
        </g>
      )}
    </>
  );
}

function Frame({ node }: FrameProps): JSX.Element {
  const { pfn, use, free } = node.frame;
  const kernels = use === 'table' || use === 'slab';
  const showsContents = !kernels && (!free || node.marks !== undefined);
  const words = free ? ['free'] : use === 'table' ? ['page', 'table'] : ['kernel', 'data'];
  const names = [`frame ${pfn}`, `#${pfn}`, String(pfn)];
  const secret = showsContents && node.marks?.secretOf !== undefined;
  return (
    <g className={`${free ? 'free' : use}${secret ? ' secret' : ''}`}>
      <Body node={node} radius={1} />
      {/* Marks the page cache by more than its colour. */}
      {use === 'file' && !free && (
        <path className="fold" d={`M${node.width},${node.height / 2 + 7}v12l-6,-6z`} />
      )}
      <Line
        node={node}
        y={11}
        size={11}
        className="faint"
        says={free && showsContents ? [`#${pfn} free`, 'free'] : names}
      />
      {showsContents ? (
        <Contents node={node} />
      ) : (
        words.map((word, index) => (
          <Line
            key={word}
            node={node}
            y={46 - words.length * 7 + index * 14}
            size={10.5}
            className="faint"
            says={[word]}
          />
        ))
      )}
    </g>
  );
}

function describeMarks({ frame, marks }: FrameProps['node']): string {
  if (!marks) return '';
  const tag = frame.tagged ? `tagged uid ${frame.owner}` : 'with no tag';
  const stale = frame.free ? `, still holding ${frame.value}, ${tag}` : '';
  return marks.secretOf === undefined
    ? stale
    : `${stale}; that is a secret of uid ${marks.secretOf}`;
}

export const frameNode = shape('frame', 'content', Frame, (node) => ({
  ...described(`Frame ${node.frame.pfn}: ${describeFrame(node.frame)}${describeMarks(node)}`),
  radius: 3,
  facts: () => frameFacts(node.frame, pagesOf(node.step)),
  related: () => withFrame(node.frame.pfn, node.step),
}));
