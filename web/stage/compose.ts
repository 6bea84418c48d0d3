// The stage is its views' scenes, one above another.
import type { View } from '../../lib/lesson/index.ts';
import type { Picture } from '../engine/picture.ts';
import type { Metrics } from './metrics.ts';
import type { Scene } from './scene.ts';
import { definitionOf, viewsDrawn } from './views.ts';

function stack(above: Scene, below: Scene): Scene {
  const drop = above.height;
  return {
    width: Math.max(above.width, below.width),
    height: drop + below.height,
    nodes: [...above.nodes, ...below.nodes.map((node) => ({ ...node, y: node.y + drop }))],
    edges: [
      ...above.edges,
      ...below.edges.map((it) => ({
        ...it,
        fromY: it.fromY + drop,
        top: it.top + drop,
        bottom: it.bottom + drop,
        toY: it.toY + drop,
      })),
    ],
  };
}

export function compose(
  picture: Picture,
  views: readonly View[],
  metrics: Metrics,
  minWidth = 0,
): Scene {
  const drawn = viewsDrawn(views).map(definitionOf);
  // Two views may draw the same picture.
  const layouts = new Set([...drawn.filter((it) => it.leads), ...drawn].map((it) => it.layOut));
  return [...layouts]
    .flatMap((layOut) => layOut?.(picture, metrics, minWidth, views) ?? [])
    .reduce(stack, { nodes: [], edges: [], width: minWidth, height: 0 });
}
