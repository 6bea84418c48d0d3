import { memo } from 'react';
import { COLOURS, type SourceLine } from './pieces.ts';

export const Line = memo(function Line({
  pieces,
  number,
  lit,
  watching,
}: {
  pieces: SourceLine;
  number: number;
  lit: boolean;
  /** It is a tracepoint, which is no part of the kernel's work. */
  watching: boolean;
}) {
  return (
    <div
      className={`source-line${lit ? ' lit' : ''}${watching ? ' watching' : ''}`}
      data-number={number}
      aria-current={lit || undefined}
    >
      {pieces.map((piece, index) =>
        typeof piece === 'string' ? (
          piece
        ) : (
          // biome-ignore lint/suspicious/noArrayIndexKey: a line's pieces never change.
          <span key={index} className={`tok-${COLOURS[piece[0]]}`}>
            {piece[1]}
          </span>
        ),
      )}
    </div>
  );
});
