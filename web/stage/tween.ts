// Motion between two scenes. Whatever keeps its key glides; the rest fades in or out.

import type { Box, Edge, Node, Point, Scene } from './scene.ts';

type Fading<T> = T & { readonly opacity: number };

export interface Pose {
  readonly nodes: readonly Fading<Node>[];
  readonly edges: readonly Fading<Edge>[];
  readonly width: number;
  readonly height: number;
  readonly scale: number;
}

export function poseOf({ nodes, edges, width, height }: Scene, scale: number): Pose {
  const solid = <T>(item: T): Fading<T> => ({ ...item, opacity: 1 });
  return { nodes: nodes.map(solid), edges: edges.map(solid), width, height, scale };
}

/**
 * Only numbers move, and one that stays is kept exactly, so that its shape is not drawn again.
 * d3-interpolate would bring its colours into the first lesson's download.
 */
function mixed<Key extends string>(
  from: Record<Key, number>,
  to: Record<Key, number>,
  keys: readonly Key[],
  t: number,
): Record<Key, number> {
  const mix = {} as Record<Key, number>;
  for (const key of keys) mix[key] = from[key] + (to[key] - from[key]) * t;
  return mix;
}

function moveNode(from: Fading<Box>, to: Fading<Node>, t: number): Fading<Node> {
  return { ...to, ...mixed(from, to, ['x', 'y', 'width', 'height', 'opacity'], t) };
}

function moveEdge(from: Fading<Edge>, to: Fading<Edge>, t: number): Fading<Edge> {
  const points = to.points.map((it, at) => mixed(from.points[at] ?? it, it, ['x', 'y'], t));
  return { ...to, points, ...mixed(from, to, ['opacity'], t) };
}

/** A new arrow grows out of its start. */
const sprout = (edge: Fading<Edge>): Fading<Edge> => ({
  ...edge,
  points: edge.points.map(() => edge.points[0] as Point),
  opacity: 0.3,
});

function leaving<T extends Fading<{ key: string }>>(from: readonly T[], to: readonly T[]): T[] {
  const staying = new Set(to.map(({ key }) => key));
  return from.filter(({ key, opacity }) => !staying.has(key) && opacity > 0.05);
}

/** The pose a fraction `t` of the way. A copy slides out of its origin. */
export function between(
  from: Pose,
  to: Pose,
  origins: ReadonlyMap<string, string>,
  t: number,
): Pose {
  if (t >= 1) return to;
  const nodes = new Map(from.nodes.map((it) => [it.key, it]));
  const edges = new Map(from.edges.map((it) => [it.key, it]));
  const startOf = (node: Fading<Node>): Fading<Box> =>
    nodes.get(node.key) ??
    nodes.get(origins.get(node.key) ?? '') ??
    (node.grows ? { ...node, width: 0 } : { ...node, opacity: 0 });
  const endOf = ({ exit = { x: 0, y: 0 }, ...node }: Fading<Node>): Fading<Node> => ({
    ...node,
    x: node.x + exit.x,
    y: node.y + exit.y,
    opacity: 0,
  });
  return {
    ...mixed(from, to, ['width', 'height', 'scale'], t),
    nodes: [
      ...leaving(from.nodes, to.nodes).map((it) => moveNode(it, endOf(it), t)),
      ...to.nodes.map((it) => moveNode(startOf(it), it, t)),
    ],
    edges: [
      ...leaving(from.edges, to.edges).map((it) => moveEdge(it, { ...it, opacity: 0 }, t)),
      ...to.edges.map((it) => moveEdge(edges.get(it.key) ?? sprout(it), it, t)),
    ],
  };
}
