// Motion between two scenes. Whatever keeps its key glides; the rest fades in or out.
import type { Edge, Node, Scene } from './scene.ts';

type Fading<T> = T & { readonly opacity: number };

export interface Pose {
  readonly nodes: readonly Fading<Node>[];
  readonly edges: readonly Fading<Edge>[];
  readonly width: number;
  readonly height: number;
  readonly scale: number;
}

const BOX = ['x', 'y', 'width', 'height', 'opacity'] as const;
const ROUTE = ['fromX', 'fromY', 'top', 'bottom', 'toX', 'toY', 'opacity'] as const;

export function poseOf({ nodes, edges, width, height }: Scene, scale: number): Pose {
  const solid = <T>(item: T): Fading<T> => ({ ...item, opacity: 1 });
  return { nodes: nodes.map(solid), edges: edges.map(solid), width, height, scale };
}

function blend<Field extends string, T extends Record<Field, number>>(
  from: Record<Field, number>,
  to: T,
  fields: readonly Field[],
  t: number,
): T {
  const values = fields.map((field) => [field, from[field] * (1 - t) + to[field] * t]);
  return { ...to, ...Object.fromEntries(values) };
}

function blendAll<
  Field extends string,
  T extends Record<Field, number> & { key: string; opacity: number },
>(
  from: readonly T[],
  to: readonly T[],
  fields: readonly Field[],
  entrance: (item: T) => Record<Field, number>,
  t: number,
): T[] {
  const before = new Map(from.map((item) => [item.key, item]));
  const staying = new Set(to.map(({ key }) => key));
  const leaving = from.filter(({ key, opacity }) => !staying.has(key) && opacity > 0.05);
  return [
    ...leaving.map((item) => ({ ...item, opacity: item.opacity * (1 - t) })),
    ...to.map((item) => blend(before.get(item.key) ?? entrance(item), item, fields, t)),
  ];
}

/** The pose a fraction `t` of the way. A copy slides out of its origin; a new arrow grows down. */
export function between(
  from: Pose,
  to: Pose,
  origins: ReadonlyMap<string, string>,
  t: number,
): Pose {
  if (t >= 1) return to;
  const enterNode = (node: Fading<Node>): Fading<Node> =>
    from.nodes.find(({ key }) => key === origins.get(node.key)) ?? { ...node, opacity: 0 };
  const enterEdge = (edge: Fading<Edge>): Fading<Edge> => ({
    ...edge,
    toX: edge.fromX,
    bottom: edge.top,
    toY: edge.top,
    opacity: 0.3,
  });
  // An evicted page rolls off the end of its belt.
  const kept = new Set(to.nodes.map(({ key }) => key));
  const rolled = from.nodes.map((node) =>
    node.kind === 'tile' && !node.copy && !kept.has(node.key)
      ? { ...node, x: node.x + node.width * t }
      : node,
  );
  return {
    ...blend(from, to, ['width', 'height', 'scale'], t),
    nodes: blendAll(rolled, to.nodes, BOX, enterNode, t),
    edges: blendAll(from.edges, to.edges, ROUTE, enterEdge, t),
  };
}
