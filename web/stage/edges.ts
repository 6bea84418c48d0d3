// The paths of arrows.

import { curveBumpX, curveBumpY, curveLinear, line } from 'd3-shape';
import type { Edge, Point } from './scene.ts';

const HEAD = { length: 8, width: 4.5 };
const CURVES = { straight: curveLinear, down: curveBumpY, across: curveBumpX };

/** Leaves straight down, and bends only between `top` and `bottom`, where no box is. */
export function dropping(
  from: Point,
  top: number,
  bottom: number,
  to: Point,
): Pick<Edge, 'points' | 'curve'> {
  return { curve: 'down', points: [from, { x: from.x, y: top }, { x: to.x, y: bottom }, to] };
}

/** The way that an arrow points, as a step of length 1. */
function headingOf({ points, curve }: Edge): Point {
  const tip = points.at(-1) as Point;
  const last = points.findLast(({ x, y }) => x !== tip.x || y !== tip.y) ?? tip;
  const x = curve === 'down' ? 0 : tip.x - last.x;
  const y = curve === 'across' ? 0 : tip.y - last.y;
  const length = Math.hypot(x, y);
  return length > 0 ? { x: x / length, y: y / length } : { x: 0, y: 1 };
}

export function pathsOf(edge: Edge): { shaft: string; head: string | undefined } {
  const draw = line<Point>(
    ({ x }) => x,
    ({ y }) => y,
  ).curve(CURVES[edge.curve]);
  if (edge.headless) return { shaft: draw(edge.points) ?? '', head: undefined };
  const [tip, way] = [edge.points.at(-1) as Point, headingOf(edge)];
  const back = (by: number): Point => ({ x: tip.x - way.x * by, y: tip.y - way.y * by });
  const base = back(HEAD.length);
  const [across, down] = [way.y * HEAD.width, -way.x * HEAD.width];
  return {
    // A thick shaft would blunt the tip.
    shaft: draw([...edge.points.slice(0, -1), back(HEAD.length - 2)]) ?? '',
    head: `M${tip.x},${tip.y}L${base.x + across},${base.y + down}L${base.x - across},${base.y - down}z`,
  };
}
