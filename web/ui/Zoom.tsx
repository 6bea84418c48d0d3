// What the zoomable panels share.
import type { JSX } from 'react';

const FACTOR = 3;

/** A plain wheel must go on scrolling the page around an embed. */
export const zoomFilter = (event: MouseEvent): boolean =>
  event.type === 'wheel' ? event.ctrlKey || event.metaKey : !event.button;

export function ZoomButtons({ onZoom }: { onZoom(factor: number): void }): JSX.Element {
  return (
    <>
      <button
        type="button"
        className="zoom"
        aria-label="Zoom in"
        data-tip="Zoom in. Drag to move; Ctrl and the wheel zoom too"
        onClick={() => onZoom(FACTOR)}
      >
        +
      </button>
      <button
        type="button"
        className="zoom"
        aria-label="Zoom out"
        data-tip="Zoom out"
        onClick={() => onZoom(1 / FACTOR)}
      >
        −
      </button>
    </>
  );
}
