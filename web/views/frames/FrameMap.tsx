// Every frame of RAM on one canvas, which can be zoomed down to a single frame.
import { pointer, select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import { type JSX, type PointerEvent, useEffect, useMemo, useRef, useState } from 'react';
import { count, number } from '../../../lib/text/index.ts';
import { FRAME_CLASS } from '../../../wasm/index.ts';
import { useSize } from '../../ui/useSize.ts';
import { ZoomButtons, zoomFilter } from '../../ui/Zoom.tsx';
import { CLASSES, countClasses } from './classes.ts';
import { frameAt, gridFor } from './grid.ts';
import { bitmapOf, type Colours, type Painting, paint } from './paint.ts';

/** A frame's side at the deepest zoom, with room for its number. */
const DEEPEST_CELL = 64;

/** The legend's own colours, so that the canvas follows the theme. */
function paletteOf(legend: HTMLElement): Colours[] {
  return [...legend.querySelectorAll('.swatch')].map((swatch) => {
    const { backgroundColor, color } = getComputedStyle(swatch);
    return { fill: backgroundColor, ink: color };
  });
}

export function FrameMap({ map }: { map: Uint8Array | undefined }): JSX.Element {
  const [area, canvas, legend] = [
    useRef<HTMLDivElement>(null),
    useRef<HTMLCanvasElement>(null),
    useRef<HTMLUListElement>(null),
  ];
  const size = useSize(area);
  const frames = map?.length;
  const grid = useMemo(
    () => (frames && size?.height ? gridFor(frames, size) : undefined),
    [frames, size],
  );
  const counts = useMemo(() => map && countClasses(map), [map]);
  const painting = useRef<Painting>(undefined);
  const [pointed, setPointed] = useState<number>();
  const behaviour = useMemo(
    () =>
      zoom<HTMLCanvasElement, unknown>()
        .duration(0)
        .filter(zoomFilter)
        .on('zoom', function redraw() {
          if (painting.current) paint(this, painting.current, zoomTransform(this));
        }),
    [],
  );

  useEffect(() => {
    if (!canvas.current || !grid || !size) return;
    behaviour.scaleExtent([1, Math.max(1, DEEPEST_CELL / grid.cell)]).translateExtent([
      [0, 0],
      [size.width, size.height],
    ]);
    select(canvas.current).call(behaviour).call(behaviour.transform, zoomIdentity);
  }, [behaviour, canvas, grid, size]);

  // After every render, since a change of theme shows only in the legend's colours.
  useEffect(() => {
    if (!canvas.current || !legend.current || !map || !grid) return;
    const [palette, old] = [paletteOf(legend.current), painting.current];
    if (old?.map === map && old.grid === grid && old.palette[0]?.fill === palette[0]?.fill) return;
    painting.current = { map, grid, palette, bitmap: bitmapOf(map, grid, palette) };
    paint(canvas.current, painting.current, zoomTransform(canvas.current));
  });

  function point(event: PointerEvent<HTMLCanvasElement>): void {
    const place = zoomTransform(event.currentTarget).invert(
      pointer(event.nativeEvent, event.currentTarget),
    );
    setPointed(grid && frameAt(grid, ...place));
  }

  const scaleBy = (factor: number): void => {
    if (canvas.current) select(canvas.current).call(behaviour.scaleBy, factor);
  };
  const pan = (across: number, down: number): void => {
    if (!canvas.current || !size) return;
    const { k } = zoomTransform(canvas.current);
    select(canvas.current).call(
      behaviour.translateBy,
      (-across * size.width) / k,
      (-down * size.height) / k,
    );
  };
  const under = pointed === undefined ? undefined : CLASSES[map?.[pointed] ?? -1];
  return (
    <section className="frame-map">
      <header>
        <p>
          {under
            ? `Frame ${number(pointed ?? 0)}: ${under.name}`
            : `All ${count(frames ?? 0, 'frame')} of RAM`}
        </p>
        <ZoomButtons ways={['left', 'up', 'down', 'right']} onZoom={scaleBy} onPan={pan} />
      </header>
      <div className="frame-canvas" ref={area}>
        <canvas
          ref={canvas}
          role="img"
          aria-label="A map of all frames. The list after it counts each kind."
          width={Math.round((size?.width ?? 0) * devicePixelRatio)}
          height={Math.round((size?.height ?? 0) * devicePixelRatio)}
          onPointerMove={point}
          onPointerLeave={() => setPointed(undefined)}
        />
      </div>
      <ul ref={legend}>
        {CLASSES.map(({ id, name, tag }, index) => (
          <li key={id} hidden={!counts?.[index]}>
            <span className={`swatch is-${id}`} aria-hidden="true">
              {tag}
            </span>
            {name} {number(counts?.[index] ?? 0)}
          </li>
        ))}
        <li hidden={!counts?.[FRAME_CLASS.code] && !counts?.[FRAME_CLASS.io]}>
          (X and D are on the lists too)
        </li>
      </ul>
    </section>
  );
}
