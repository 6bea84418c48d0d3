// The player's menu for saving the current step as a picture.
import { type JSX, type RefObject, useEffect, useState } from 'react';
import { stillPng, stillSvg } from '../stage/still.ts';
import { download } from '../ui/download.ts';
import { Icon } from '../ui/Icon.tsx';

type Format = 'svg' | 'png';

interface Props {
  readonly area: RefObject<HTMLElement | null>;
  readonly index: number;
  /** Nothing while the picture is still that of another step. */
  readonly sentence: string | undefined;
}

async function save(
  stage: SVGSVGElement,
  sentence: string,
  name: string,
  format: Format,
): Promise<void> {
  const svg = stillSvg(stage, sentence);
  download(
    `${name}.${format}`,
    format === 'png' ? await stillPng(svg) : new Blob([svg], { type: 'image/svg+xml' }),
  );
}

export function SaveStep({ area, index, sentence }: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  const [wanted, setWanted] = useState<Format>();
  const [failed, setFailed] = useState(false);

  // A picture taken while things are moving would show them half-way.
  useEffect(() => {
    if (!wanted || sentence === undefined) return;
    const timer = setInterval(() => {
      const stage = area.current?.querySelector<SVGSVGElement>('.stage:not(.moving)');
      if (!stage) return;
      clearInterval(timer);
      setWanted(undefined);
      save(stage, sentence, `mmscope-step-${index}`, wanted).then(
        () => setOpen(false),
        () => setFailed(true),
      );
    }, 30);
    return () => clearInterval(timer);
  }, [wanted, sentence, area, index]);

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
            <button key={format} type="button" onClick={() => setWanted(format)}>
              Download {format.toUpperCase()}
            </button>
          ))}
          {failed && <p role="alert">This page does not allow making a PNG. Try SVG.</p>}
        </div>
      )}
    </div>
  );
}
