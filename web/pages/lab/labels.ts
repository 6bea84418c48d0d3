// Names written on a chart, each beside its own line or mark and clear of everything else.
import { pairs, range, sum } from 'd3-array';
import { type Box, overlap, type Point } from '../../stage/scene.ts';
import { element } from '../../stage/still.ts';

export interface Label {
  readonly text: string;
  /** The class that sets `--hue`. */
  readonly hue: string;
  readonly bold: boolean;
  /** The places that it may stand beside, the best first. */
  readonly spots: readonly Point[];
}

export type Frame = Readonly<Record<'left' | 'right' | 'top' | 'bottom', number>>;

const GAP = 10;
/** Of the font's size. A little more than its letters take on average. */
const LETTER = 0.56;

/** A dot every few pixels along the path. */
const dotsAlong = (path: readonly Point[]): Box[] =>
  pairs(path).flatMap(([from, to]) =>
    range(0, 1, Math.min(1, 6 / (Math.hypot(to.x - from.x, to.y - from.y) || 1))).map((share) => ({
      x: from.x + (to.x - from.x) * share - 3,
      y: from.y + (to.y - from.y) * share - 3,
      width: 6,
      height: 6,
    })),
  );

function boxesAround(
  { x, y }: Point,
  width: number,
  height: number,
  { left, right }: Frame,
): Box[] {
  const [before, after, above, below] = [
    x - GAP - width,
    x + GAP,
    y - height - GAP / 2,
    y + GAP / 2,
  ];
  const middle = x - width / 2;
  return [
    [before, above],
    [after, below],
    [after, above],
    [before, below],
    [middle, above - GAP],
    [middle, below + GAP],
  ].map(([atX = 0, atY = 0]) => ({
    x: Math.max(left + 2, Math.min(atX, right - width)),
    y: atY,
    width,
    height,
  }));
}

export function labelsFor(
  labels: readonly Label[],
  paths: readonly Point[][],
  frame: Frame,
  size: number,
): SVGElement[] {
  // A line may stay in one place for many points, and that place must count only once.
  const cells = paths
    .flatMap(dotsAlong)
    .map((dot) => [`${Math.round(dot.x / 6)} ${Math.round(dot.y / 6)}`, dot] as const);
  const dots = [...new Map(cells).values()];
  const taken: Box[] = labels.flatMap(({ spots: [spot, other] }) =>
    spot && !other ? { x: spot.x - 8, y: spot.y - 8, width: 16, height: 16 } : [],
  );
  const harm = (box: Box): number =>
    sum(dots, (dot) => Number(overlap(box, dot))) +
    100 * sum(taken, (other) => Number(overlap(box, other))) +
    (box.y < frame.top || box.y + box.height > frame.bottom ? 500 : 0);
  return labels.flatMap(({ text, hue, bold, spots }) => {
    const boxes = spots
      .filter(({ x, y }) => Number.isFinite(x + y))
      .flatMap((spot) =>
        boxesAround(spot, text.length * size * LETTER, size * 1.2, frame).map((box) => ({
          box,
          spot,
          harm: harm(box),
        })),
      );
    const [best] = boxes.toSorted((a, b) => a.harm - b.harm);
    // The key names a line too, so its label gives way rather than cover another.
    if (!best || (bold && taken.some((other) => overlap(best.box, other)))) return [];
    const { box, spot } = best;
    taken.push(box);
    // The width is a guess, so the end that is nearest to the spot is the one that is fixed.
    const ends = box.x + box.width / 2 < spot.x;
    return element(
      'text',
      {
        class: `${hue} label`,
        fill: 'var(--hue)',
        x: ends ? box.x + box.width : box.x,
        y: box.y + size * 0.95,
        'text-anchor': ends ? 'end' : 'start',
        'font-weight': bold ? 700 : 400,
      },
      text,
    );
  });
}
