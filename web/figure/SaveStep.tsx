// The player's menu for saving the current step as a picture.

import { type JSX, type RefObject, useEffect, useState } from 'react';
import { UNFETCHED } from '../engine/failure.ts';
import type { Column } from '../stage/still.ts';
import { download } from '../ui/download.ts';
import { Icon } from '../ui/Icon.tsx';

type Format = 'svg' | 'png';

interface Wish {
  readonly format: Format;
  /** Few readers download a step, so this is fetched when one does. */
  readonly still: typeof import('../stage/still.ts');
}

interface Props {
  readonly figure: RefObject<HTMLElement | null>;
  /** Of two machines side by side. */
  readonly titles: readonly string[];
  readonly index: number;
  /** Nothing while the picture is still that of another step. */
  readonly sentence: string | undefined;
}

async function save(svg: string, name: string, { format, still }: Wish): Promise<void> {
  download(
    `${name}.${format}`,
    format === 'png' ? await still.stillPng(svg) : new Blob([svg], { type: 'image/svg+xml' }),
  );
}

/** For each machine, its stage and its canvas, if it has them. */
function columnsOf(figure: HTMLElement, titles: readonly string[]): Column[] {
  const stages = figure.querySelectorAll<SVGSVGElement>('.stages:not([hidden]) .stage');
  const canvases = figure.querySelectorAll('canvas');
  return (titles.length > 0 ? titles : ['']).map((title, side) => ({
    title,
    parts: [stages[side], canvases[side]].filter((it) => it !== undefined),
  }));
}

export function SaveStep({ figure, titles, index, sentence }: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  const [wanted, setWanted] = useState<Wish>();
  const [failure, setFailure] = useState<string>();

  function want(format: Format): void {
    import('../stage/still.ts').then(
      (still) => setWanted({ format, still }),
      () => setFailure(`Sorry, ${UNFETCHED}.`),
    );
  }

  // A picture taken while things are moving would show them half-way.
  useEffect(() => {
    if (!wanted || sentence === undefined) return;
    const timer = setInterval(() => {
      if (!figure.current || figure.current.querySelector('.stage.moving')) return;
      clearInterval(timer);
      setWanted(undefined);
      const svg = wanted.still.stillSvg(columnsOf(figure.current, titles), sentence);
      save(svg, `mmscope-step-${index}`, wanted).then(
        () => setOpen(false),
        () => setFailure('This page does not allow making a PNG. Try SVG.'),
      );
    }, 30);
    return () => clearInterval(timer);
  }, [wanted, sentence, figure, titles, index]);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only listens for its children.
    <div
      className="save-step"
      // Left open, the menu would cover whatever has the focus next.
      onBlur={({ currentTarget, relatedTarget }) =>
        relatedTarget && !currentTarget.contains(relatedTarget) && setOpen(false)
      }
    >
      <button
        type="button"
        className="control"
        aria-label="Download this step"
        aria-expanded={open}
        data-tip="Download this step as a picture"
        onClick={() => setOpen(!open)}
      >
        <Icon name="download" />
      </button>
      {open && (
        <div className="menu">
          {(['svg', 'png'] as const).map((format) => (
            <button key={format} type="button" onClick={() => want(format)}>
              Download {format.toUpperCase()}
            </button>
          ))}
          {failure && <p role="alert">{failure}</p>}
        </div>
      )}
    </div>
  );
}
