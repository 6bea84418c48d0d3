import { type JSX, memo, useLayoutEffect, useRef } from 'react';
import { sourceLines } from './files.ts';
import { COLOURS, type SourceLine } from './pieces.ts';

const Line = memo(function Line({
  pieces,
  number,
  lit,
}: {
  pieces: SourceLine;
  number: number;
  lit: boolean;
}) {
  return (
    <div
      className={lit ? 'source-line lit' : 'source-line'}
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

export default function Listing({ file, line }: { file: string; line: number }): JSX.Element {
  const scroller = useRef<HTMLElement>(null);

  // The lit line goes low in the pane: a tracepoint follows the code that it tells of.
  // biome-ignore lint/correctness/useExhaustiveDependencies: the lit line moves with these.
  useLayoutEffect(() => {
    const pane = scroller.current;
    const lit = pane?.querySelector<HTMLElement>('.lit');
    if (!pane || !lit) return;
    const above = Math.floor((pane.clientHeight * 0.62) / lit.offsetHeight);
    pane.scrollTop = lit.offsetTop - above * lit.offsetHeight;
  }, [file, line]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <section className="listing" ref={scroller} tabIndex={0} aria-label={`The source of ${file}`}>
      {sourceLines(file).map((pieces, index) => (
        <Line
          // biome-ignore lint/suspicious/noArrayIndexKey: the index is the line's number.
          key={`${file}:${index}`}
          pieces={pieces}
          number={index + 1}
          lit={index + 1 === line}
        />
      ))}
    </section>
  );
}
