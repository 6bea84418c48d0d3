import { type JSX, useRef, useState } from 'react';
import type { CallRecord, Verb } from '../../../wasm/index.ts';
import { useBeforePaint } from '../../ui/useBeforePaint.ts';
import { commandLine, sourceOf, workingLine } from './files.ts';
import { Line } from './Line.tsx';

/** The lines that are drawn around the lit one, until the reader turns to the listing. The tallest pane shows 12. */
const [ABOVE, BELOW] = [12, 12];

interface Props {
  readonly call: CallRecord;
  readonly side: string | undefined;
  readonly next: CallRecord | undefined;
  /** The command that has just ended, if that is the step. */
  readonly ended: Verb | undefined;
}

export default function Listing({ call, next, ended, side }: Props): JSX.Element {
  const { file, line } = (ended && commandLine(ended)) ?? {
    file: call.file,
    line: workingLine(call, next),
  };
  const scroller = useRef<HTMLElement>(null);
  const [opened, open] = useState<string>();
  const { lines, work } = sourceOf(file);
  const [start, end] =
    opened === file
      ? [0, lines.length]
      : [Math.max(0, line - ABOVE), Math.min(lines.length, line + BELOW)];

  useBeforePaint(() => {
    const pane = scroller.current;
    const lit = pane?.querySelector<HTMLElement>('.lit');
    if (!pane || !lit) return;
    const above = Math.floor((pane.clientHeight * 0.45) / lit.offsetHeight);
    pane.scrollTop = lit.offsetTop - above * lit.offsetHeight;
  }, [file, line]);

  return (
    <section
      className="listing"
      ref={scroller}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
      tabIndex={0}
      aria-label={`The source of ${file}${side ? `: ${side}` : ''}`}
      onPointerMove={() => open(file)}
      onPointerDown={() => open(file)}
      onWheel={() => open(file)}
      onKeyDown={() => open(file)}
      onFocus={() => open(file)}
    >
      <div style={{ height: `${start}lh` }} />
      {lines.slice(start, end).map((pieces, index) => {
        const number = start + index + 1;
        return (
          <Line
            key={number}
            pieces={pieces}
            number={number}
            lit={number === line}
            watching={number in work}
          />
        );
      })}
      <div style={{ height: `${lines.length - end}lh` }} />
    </section>
  );
}
