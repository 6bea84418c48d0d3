// The stage as geometry: shapes and arrows with stable keys, in the stage's own units.

import { type ComponentType, createElement, type ReactNode } from 'react';
import type { Pin } from '../engine/snapshot.ts';
import type { Size } from '../ui/useSize.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export type Box = Point & Size;

/** What the inspector says of an object. */
export interface Facts {
  readonly title: string;
  readonly rows: readonly (readonly [name: string, value: string] | false | undefined)[];
  /** Pages that are too many to draw, any of which the reader may ask for. */
  readonly range?:
    | { readonly pid: number; readonly start: bigint; readonly pages: number }
    | undefined;
}

/** What the stage must know of a shape, besides how it looks. */
export interface Traits {
  /** For a screen reader. The keyboard stops at whatever has one. */
  readonly spoken?: string | undefined;
  readonly tip?: string | undefined;
  /** The process whose colour it takes. */
  readonly pid?: number | undefined;
  /** A search has passed it over. */
  readonly faded?: boolean | undefined;
  /** Of its corners, for the halo. */
  readonly radius?: number;
  readonly badgeAt?: 'side';
  /** It appears by growing from its left end, as time passes. */
  readonly grows?: boolean;
  /** How far it drifts as it fades out. */
  readonly exit?: Point;
  /** Whatever has facts can be selected. */
  facts?(): Facts;
  /** The keys that light up with it. */
  related?(): string[];
  /** The shared key of the object that it draws, where its own key must differ. */
  readonly standsFor?: string;
  /** It is not dimmed when something else is selected. */
  readonly scenery?: boolean;
  /** Keeps it in sight while it is selected. */
  readonly pin?: Pin | undefined;
  /** It stands for what is left out, and a click goes there. */
  readonly leadsTo?: Pin | undefined;
  /** How a scenario would name it. */
  readonly subject?: { readonly process: string; readonly page?: string };
}

/** Back to front. Arrows lie between `content` and `marker`. */
export const LAYERS = ['backdrop', 'outer', 'inner', 'content', 'marker'] as const;
export type Layer = (typeof LAYERS)[number];

export interface Node extends Box, Traits {
  /** Whatever keeps its key from step to step is the same object, and moves. */
  readonly key: string;
  /** Its class in the styles. */
  readonly kind: string;
  readonly layer: Layer;
  /** From its own top left corner. It is given itself, at the size that it has on its way. */
  draw(node: Box): ReactNode;
}

export type Placed<Content> = Content & Box & Traits & { readonly key: string };
export type ShapeProps<Content> = { readonly node: Placed<Content> };

/** A kind of shape. The result makes a node of it. */
export function shape<Content = unknown>(
  kind: string,
  layer: Layer,
  Draw: ComponentType<ShapeProps<Content>>,
  traitsOf?: (node: Placed<Content>) => Traits,
): (node: Placed<Content>) => Node {
  const draw = (node: Placed<Content>): ReactNode => createElement(Draw, { node });
  return (node) => ({ ...node, ...traitsOf?.(node), kind, layer, draw });
}

export interface Edge {
  readonly key: string;
  /** The keys of its two ends. It stands out when both do. */
  readonly from: string;
  readonly to: string;
  readonly points: readonly Point[];
  /** How it gets from each point to the next: in a line, or in an S that starts that way. */
  readonly curve: 'straight' | 'down' | 'across';
  readonly headless?: boolean;
  /** The process whose colour it takes, if any. */
  readonly pid?: number | undefined;
  /** Its class in the styles. */
  readonly look?: string | undefined;
}

export interface Scene extends Size {
  readonly nodes: readonly Node[];
  readonly edges: readonly Edge[];
}

export const overlap = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
