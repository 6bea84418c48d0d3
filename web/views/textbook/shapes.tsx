// The shape of the textbook's table.

import type { JSX } from 'react';
import { contentsOf, handOf, isMarked } from '../../../lib/trace/index.ts';
import type { Replay } from '../../../wasm/index.ts';
import { Label } from '../../stage/parts.tsx';
import { type ShapeProps, shape } from '../../stage/scene.ts';

export const GRID = { row: 25, label: 44 };

/** `room` columns from the `first`, each `pitch` wide. */
type GridProps = ShapeProps<{ replay: Replay; first: number; room: number; pitch: number }>;

interface ColumnProps extends GridProps {
  readonly at: number;
  /** Nothing for a reference that is still to come. */
  readonly pages: readonly (number | undefined)[] | undefined;
}

const middleOf = (row: number): number => (row + 0.5) * GRID.row;

function Column({ node: { replay, pitch, height }, at, pages }: ColumnProps): JSX.Element {
  const { page = 0, slot: used, hit } = replay.columns[at] ?? {};
  const text = (row: number, words: string, className = ''): JSX.Element => (
    <Label x={pitch / 2} y={middleOf(row)} size={13} width={pitch} className={className}>
      {words}
    </Label>
  );
  const present = at === replay.done - 1 && replay.done < replay.count;
  return (
    <>
      {present && <rect className="present" width={pitch} height={height} rx={4} />}
      {text(0, String(page), 'strong')}
      {pages?.map((held, slot) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a frame is its number.
        <g key={slot} className={slot !== used ? 'kept' : hit ? 'used' : 'loaded'}>
          <rect x={2} y={(slot + 1) * GRID.row} width={pitch - 4} height={GRID.row} />
          {text(slot + 1, held === undefined ? '' : String(held))}
          {isMarked(replay, at, slot) && (
            <path d={`M6,${(slot + 2) * GRID.row - 4}h${pitch - 12}`} />
          )}
        </g>
      ))}
      {pages && text(replay.frames + 1, hit ? '' : '✗', 'missed')}
    </>
  );
}

function Grid({ node }: GridProps): JSX.Element {
  const { replay, first, room, pitch } = node;
  const { frames, done, columns } = replay;
  const contents = contentsOf(replay);
  const xOf = (at: number): number => GRID.label + (at - first) * pitch;
  const names = ['page', ...Array.from({ length: frames }, (_, slot) => `#${slot + 1}`), 'miss'];
  const hand = handOf(replay) && columns[done - 1]?.hand;
  return (
    <>
      {names.map((name, row) => (
        <Label
          key={name}
          x={GRID.label - 8}
          y={middleOf(row)}
          size={11}
          width={GRID.label}
          anchor="end"
          className="faint"
        >
          {name}
        </Label>
      ))}
      {Array.from({ length: room }, (_, index) => first + index).map((at) => (
        <g key={at} transform={`translate(${xOf(at)},0)`}>
          <Column node={node} at={at} pages={contents[at]} />
        </g>
      ))}
      {typeof hand === 'number' && (
        <path className="hand" d={`M${xOf(done)},${middleOf(hand + 1)}l9,-6v12z`} />
      )}
    </>
  );
}

export const gridNode = shape('grid', 'content', Grid);
