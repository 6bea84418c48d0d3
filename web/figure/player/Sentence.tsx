import { Fragment, type JSX, memo } from 'react';
import type { Phrase, Piece } from '../../../lib/text/index.ts';
import { withTerms } from '../../narration/Terms.tsx';
import { colourOf } from '../../ui/colours.ts';

function draw(piece: Piece, seen: Set<string>): JSX.Element {
  if (typeof piece === 'string') return withTerms(piece, seen);
  if ('code' in piece) return <code>{piece.code}</code>;
  return <b className={`who ${colourOf(piece.pid)}`}>{piece.process}</b>;
}

export const Sentence = memo(function Sentence({ phrase }: { phrase: Phrase }): JSX.Element {
  const seen = new Set<string>();
  return (
    <span>
      {phrase.map((piece, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a piece has no identity but its place.
        <Fragment key={index}>{draw(piece, seen)}</Fragment>
      ))}
    </span>
  );
});
