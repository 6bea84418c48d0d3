// A stretch of time in a lane, or a task in a queue. Waiting is hatched, so that colour is not all.

import { range } from 'd3-array';
import type { JSX } from 'react';
import { Body, Label } from '../../stage/parts.tsx';
import { type ShapeProps, shape } from '../../stage/scene.ts';
import { textWidth, wordingFor } from '../../stage/text.ts';
import type { Size } from '../../ui/useSize.ts';
import type { SpanLook } from './spans.ts';

const HATCH = 7;

/** Diagonals, cut to a box. */
function hatching({ width, height }: Size): string {
  return range(HATCH, width + height, HATCH)
    .map(
      (at) =>
        `M${Math.max(0, at - height)},${Math.min(height, at)}L${Math.min(width, at)},${Math.max(0, at - width)}`,
    )
    .join('');
}

const CLASSES: Record<SpanLook, string> = {
  user: 'thin',
  kernel: 'thin pale',
  holds: 'thin solid',
  spin: 'thin alarmed',
  asleep: 'unfilled',
  disk: 'empty',
};

function Bar({ node }: ShapeProps<{ look: SpanLook; says: readonly string[] }>): JSX.Element {
  const { look, says, width, height } = node;
  const text = height < 15 ? '' : wordingFor([...says, ''], width - 10, 11, 'bold');
  const plate = textWidth(text, 11, 'bold') + 6;
  return (
    <g className={CLASSES[look]}>
      <Body node={node} radius={1} />
      {look === 'spin' && <path className="hatch" d={hatching(node)} />}
      {look === 'spin' && text && (
        <rect
          className="plate"
          x={(width - plate) / 2}
          y={height / 2 - 7}
          width={plate}
          height={14}
          rx={4}
        />
      )}
      <Label
        x={width / 2}
        y={height / 2}
        size={11}
        width={width}
        className={look === 'spin' ? 'strong tinted' : 'strong'}
      >
        {text}
      </Label>
    </g>
  );
}

export const barNode = shape('bar', 'content', Bar);
