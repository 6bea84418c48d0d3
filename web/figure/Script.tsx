import { type CSSProperties, type JSX, useRef } from 'react';
import { useBeforePaint } from '../ui/useBeforePaint.ts';
import type { Player } from './player/usePlayer.ts';

export interface ScriptLine {
  readonly line: number;
  readonly text: string;
}

/** A longer scenario is shown a block at a time. */
const BLOCK = 200;

/** Scenario lines, with the one that is running lit. */
export function Script({
  lines,
  player: { line: current },
}: {
  lines: readonly ScriptLine[];
  player: Player;
}): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const index = Math.max(
    0,
    lines.findIndex(({ line }) => line === current),
  );
  const first = index - (index % BLOCK);

  useBeforePaint(() => {
    const lit = list.current?.children[index % BLOCK] as HTMLElement | undefined;
    if (list.current && lit)
      list.current.scrollTop = lit.offsetTop - (list.current.clientHeight - lit.offsetHeight) / 2;
  }, [index]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll, so the keyboard must reach it.
    <ol className="script" aria-label="Scenario lines" ref={list} tabIndex={0}>
      {lines.slice(first, first + BLOCK).map(({ line, text }) => (
        <li
          key={line}
          aria-current={line === current || undefined}
          style={{ '--indent': text.search(/\S/) } as CSSProperties}
        >
          {text}
        </li>
      ))}
    </ol>
  );
}
