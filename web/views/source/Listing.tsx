import { type JSX, memo, useLayoutEffect, useRef, useState } from 'react';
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

/** The lines that are drawn around the lit one, until the reader turns to the listing. */
const [ABOVE, BELOW] = [24, 16];

export default function Listing({ file, line }: { file: string; line: number }): JSX.Element {
  const scroller = useRef<HTMLElement>(null);
  const [opened, open] = useState<string>();
  const lines = sourceLines(file);
  const [start, end] =
    opened === file
      ? [0, lines.length]
      : [Math.max(0, line - ABOVE), Math.min(lines.length, line + BELOW)];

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
    <section
      className="listing"
      ref={scroller}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
      tabIndex={0}
      aria-label={`The source of ${file}`}
      onPointerMove={() => open(file)}
      onPointerDown={() => open(file)}
      onWheel={() => open(file)}
      onKeyDown={() => open(file)}
      onFocus={() => open(file)}
    >
      <div style={{ height: `${start}lh` }} />
      {lines.slice(start, end).map((pieces, index) => {
        const number = start + index + 1;
        return <Line key={number} pieces={pieces} number={number} lit={number === line} />;
      })}
      <div style={{ height: `${lines.length - end}lh` }} />
    </section>
  );
}
