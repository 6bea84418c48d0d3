// The keyboard's way round the stage. Left and right belong to the player, so it uses up and down.
import type { Node } from './scene.ts';

/** The boxes that have names, row by row. */
export const readingOrder = (nodes: readonly Node[]): Node[] =>
  nodes.filter(({ spoken }) => spoken).sort((a, b) => a.y - b.y || a.x - b.x);

/** The next box that way, or the first of the next row. It goes round at the ends. */
export function moveCursor(
  order: readonly Node[],
  from: Node | undefined,
  way: 1 | -1,
  byRow: boolean,
): Node | undefined {
  const startOf = (node: Node): Node => (byRow && order.find(({ y }) => y === node.y)) || node;
  const stops = order.filter((node) => startOf(node) === node);
  if (!from) return stops.at(way > 0 ? 0 : -1);
  return stops.at((stops.indexOf(startOf(from)) + way) % stops.length);
}
