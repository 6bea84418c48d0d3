// Collects a scene from plain parts: text, boxes with text in them, paths and arrows.

import { sum } from 'd3-array';
import type { JSX } from 'react';
import { Body } from './parts.tsx';
import {
  type Box,
  type Edge,
  type Layer,
  type Node,
  type Point,
  type Scene,
  type ShapeProps,
  shape,
  type Traits,
} from './scene.ts';
import { faceOf, textWidth, wordingFor } from './text.ts';

/** Several wordings, the longest first, or only one. */
export type Wording = string | readonly string[];

export interface TextStyle extends Traits {
  readonly size?: number;
  /** Its classes: `mono`, `strong`, `faint`, `tinted`, and a colour's. */
  readonly look?: string;
  readonly anchor?: 'start' | 'middle' | 'end';
  /** The most that it may take. */
  readonly room?: number;
}

/** A line of a box. With an `anchor`, it stands at that side. */
export interface BoxLine extends Pick<TextStyle, 'size' | 'look' | 'anchor'> {
  readonly says: Wording;
  /** Its middle, from the box's top. Lines without this share the height. */
  readonly y?: number;
  /** The share of the box's width that it may take, where another line stands beside it. */
  readonly room?: number;
}

export interface BoxStyle extends Traits {
  /** Its classes: `solid`, `pale`, `empty`, `panel`, and a colour's. */
  readonly look?: string;
  readonly layer?: Layer;
  readonly lines?: readonly (BoxLine | false | undefined)[];
}

const SIZE = 12;
const INSET = 5;
const ALONG = { start: 0, middle: 0.5, end: 1 };

function Text({ node }: ShapeProps<{ text: string } & TextStyle>): JSX.Element {
  const { text, size = SIZE, look, anchor = 'start', width, height } = node;
  return (
    <text
      x={width * ALONG[anchor]}
      y={height / 2 + size * 0.35}
      fontSize={size}
      textAnchor={anchor}
      className={look}
    >
      {text}
    </text>
  );
}

function TextBox({ node }: ShapeProps<BoxStyle & { room: number }>): JSX.Element {
  const { look, width, height, room, radius = 4 } = node;
  const lines = (node.lines ?? []).flatMap((it) => it || []);
  const leadings = lines.map(({ size = SIZE, y }) => (y === undefined ? size * 1.25 : 0));
  const middleOf = (at: number): number =>
    (height - sum(leadings)) / 2 + sum(leadings.slice(0, at)) + (leadings[at] ?? 0) / 2;
  return (
    <g className={look}>
      <Body node={node} radius={radius} />
      {lines.map(({ says, size = SIZE, look: own, anchor = 'middle', y, room: share = 1 }, at) => (
        <text
          // biome-ignore lint/suspicious/noArrayIndexKey: a line is its place.
          key={at}
          x={INSET + (width - 2 * INSET) * ALONG[anchor]}
          y={(y ?? middleOf(at)) + size * 0.35}
          fontSize={size}
          textAnchor={anchor}
          className={own}
        >
          {wordingFor(
            [says].flat(),
            share * room - (anchor === 'middle' ? 4 : 2 * INSET),
            size,
            faceOf(own),
          )}
        </text>
      ))}
    </g>
  );
}

const textNode = shape('text', 'content', Text);
const boxNode = shape('box', 'content', TextBox);
const pathNode = shape('path', 'content', ({ node }: ShapeProps<{ d: string; look: string }>) => (
  <path d={node.d} className={node.look} />
));

export const middleOf = ({ x, y, width, height }: Box): Point => ({
  x: x + width / 2,
  y: y + height / 2,
});
export const topOf = ({ x, y, width }: Box): Point => ({ x: x + width / 2, y });
export const bottomOf = ({ x, y, width, height }: Box): Point => ({
  x: x + width / 2,
  y: y + height,
});
export const leftOf = ({ x, y, height }: Box): Point => ({ x, y: y + height / 2 });
export const rightOf = ({ x, y, width, height }: Box): Point => ({
  x: x + width,
  y: y + height / 2,
});

/** Read out, and shown on hover. */
export const described = (words: string): Traits => ({ spoken: words, tip: words });

export class Drawing {
  readonly nodes: Node[] = [];
  readonly edges: Edge[] = [];

  add(node: Node): Node {
    this.nodes.push(node);
    return node;
  }

  find(key: string): Node | undefined {
    return this.nodes.find((it) => it.key === key);
  }

  /** `y` is the middle of the line. */
  text(key: string, says: Wording, x: number, y: number, style: TextStyle = {}): Node {
    const { size = SIZE, anchor = 'start', room = Number.POSITIVE_INFINITY } = style;
    const face = faceOf(style.look);
    const text = wordingFor([says].flat(), room, size, face);
    const width = textWidth(text, size, face);
    const box = { x: x - width * ALONG[anchor], y: y - size / 2, width, height: size };
    return this.add(textNode({ ...style, ...box, key, text }));
  }

  box(key: string, { x, y, width, height }: Box, style: BoxStyle = {}): Node {
    const node = boxNode({ radius: 4, ...style, key, x, y, width, height, room: width });
    return this.add({ ...node, layer: style.layer ?? 'content' });
  }

  /** `d` starts from `at`, and moves with it. */
  path(
    key: string,
    at: Point,
    d: string,
    look: string,
    traits: Traits & { layer?: Layer } = {},
  ): Node {
    const node = pathNode({ ...traits, key, x: at.x, y: at.y, width: 0, height: 0, d, look });
    return this.add({ ...node, layer: traits.layer ?? 'content' });
  }

  arrow(key: string, points: readonly Point[], style: Partial<Edge> = {}): void {
    this.edges.push({ key, points, from: '', to: '', curve: 'straight', ...style });
  }

  scene(width: number, height: number): Scene {
    return { nodes: this.nodes, edges: this.edges, width, height };
  }
}
