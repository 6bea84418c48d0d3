// The stage is its pictures' scenes, one above another.

import type { Snapshot } from '../engine/snapshot.ts';
import type { Metrics } from './metrics.ts';
import { type Emphasis, type Pictures, type Surroundings, seenBy } from './picture.ts';
import type { Node, Point, Scene } from './scene.ts';

export function stack(above: Scene, below: Scene): Scene {
  const lower = <T extends Point>(it: T): T => ({ ...it, y: it.y + above.height });
  return {
    width: Math.max(above.width, below.width),
    height: above.height + below.height,
    nodes: [...above.nodes, ...below.nodes.map(lower)],
    edges: [...above.edges, ...below.edges.map((it) => ({ ...it, points: it.points.map(lower) }))],
  };
}

export function compose(
  pictures: Pictures,
  snapshot: Snapshot,
  metrics: Metrics,
  around: Surroundings,
): Scene {
  return pictures
    .flatMap(([name, picture]) => {
      const other = around.beside?.snapshot.captures[name] && around.beside;
      const beside = other && { ...other, snapshot: seenBy(name, other.snapshot) };
      return picture.layOut?.(seenBy(name, snapshot), metrics, { ...around, beside }) ?? [];
    })
    .reduce(stack, { nodes: [], edges: [], width: around.minWidth, height: 0 });
}

export function emphasise(pictures: Pictures, snapshot: Snapshot): Emphasis {
  const parts = pictures.map(([name, it]) => it.emphasise?.(seenBy(name, snapshot)));
  return {
    active: snapshot.waiting ? [] : parts.flatMap((it) => it?.active ?? []),
    badges: new Map(parts.flatMap((it) => [...(it?.badges ?? [])])),
    origins: new Map(parts.flatMap((it) => [...(it?.origins ?? [])])),
  };
}

/** The keys that a selection lights, in every picture; nothing if it is not on the stage. */
export function litBy(selected: string | undefined, { nodes }: Scene): Set<string> | undefined {
  const objectOf = ({ key, standsFor }: Node): string => standsFor ?? key;
  const node = nodes.find(({ key }) => key === selected);
  if (!node?.facts) return undefined;
  const twins = nodes.filter((it) => objectOf(it) === objectOf(node));
  const objects = new Set([objectOf(node), ...twins.flatMap((it) => it.related?.() ?? [])]);
  return new Set(nodes.filter((it) => objects.has(objectOf(it))).map(({ key }) => key));
}
