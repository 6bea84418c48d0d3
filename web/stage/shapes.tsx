// The shapes that any picture may use, each drawn from its own top left corner.

import type { JSX } from 'react';
import { compact, number } from '../../lib/text/index.ts';
import type { Metrics } from './metrics.ts';
import { Body, Label, Line } from './parts.tsx';
import { type Box, type Node, type ShapeProps, shape } from './scene.ts';
import { textWidth, wordingFor } from './text.ts';

/** Its note is centred in the space to the right of `from`, if it fits. */
type BandContent = { readonly note: string; readonly from: number };

function Band({ node }: ShapeProps<BandContent>): JSX.Element {
  const room = node.width - node.from - 24;
  return (
    <>
      <Body node={node} radius={4} />
      <Label
        x={(node.from + node.width) / 2 + 6}
        y={node.height / 2}
        size={12}
        width={room}
        className="faint"
      >
        {wordingFor([node.note, ''], room, 12, 'text')}
      </Label>
    </>
  );
}

export const bandNode = shape('band', 'backdrop', Band);

type CaptionContent = { readonly lines: readonly string[]; readonly compact: boolean };

function Caption({
  node: { lines, width, height, compact },
}: ShapeProps<CaptionContent>): JSX.Element {
  const place = compact
    ? `translate(${width / 2},${height / 2}) rotate(-90)`
    : `translate(${width},${height / 2})`;
  return (
    <g transform={place}>
      {lines.map((line, index) => (
        <Label
          key={line}
          x={0}
          y={(index - (lines.length - 1) / 2) * 14}
          size={compact ? 11 : 11.5}
          width={100}
          anchor={compact ? 'middle' : 'end'}
          className="faint"
        >
          {line}
        </Label>
      ))}
    </g>
  );
}

const caption = shape('caption', 'content', Caption);

/** A row's name in the gutter: `lines` where there is room, and otherwise `short`. */
export function captionNode(
  lines: readonly string[],
  short: string,
  tip: string,
  y: number,
  height: number,
  { compact, gutter }: Metrics,
): Node {
  const width = gutter - (compact ? 2 : 10);
  return caption({
    compact,
    key: `caption:${lines}`,
    lines: compact ? [short] : lines,
    tip,
    x: 0,
    y,
    width,
    height,
  });
}

type NoteContent = { readonly text: string; readonly anchor: 'start' | 'end' };

function Note({ node }: ShapeProps<NoteContent>): JSX.Element {
  const { text, anchor, width, height } = node;
  return (
    <Label
      x={anchor === 'end' ? width : 0}
      y={height / 2}
      size={11}
      width={width}
      anchor={anchor}
      className="faint"
    >
      {text}
    </Label>
  );
}

const note = shape('note', 'content', Note);

export function noteNode(
  key: string,
  text: string,
  box: Box,
  anchor: 'start' | 'end' = 'start',
): Node {
  return note({ key: `note:${key}`, text, anchor, ...box });
}

/** A labelled box, for views that are made of nothing else. `text` and `title` have no outline. */
export interface Cell {
  readonly lines: readonly string[];
  readonly tone: 'plain' | 'on' | 'pale' | 'off' | 'alarm' | 'good' | 'text' | 'title';
  readonly tip: string;
  readonly pid?: number;
  readonly small?: boolean;
  /** Which line is bold, if not the second. */
  readonly strong?: number;
}

function CellShape({ node }: ShapeProps<{ cell: Cell }>): JSX.Element {
  const { lines, tone, small, pid, strong = 1 } = node.cell;
  const size = small
    ? Math.max(8.5, Math.min(11, node.width / textWidth(lines[0] ?? '', 1)))
    : 11.5;
  if (tone === 'text' || tone === 'title') {
    return (
      <Label
        x={2}
        y={node.height / 2}
        size={pid || tone === 'title' ? 12.5 : 11}
        width={node.width}
        anchor="start"
        className={pid ? 'title' : tone === 'title' ? 'strong' : 'mono'}
      >
        {lines[0] ?? ''}
      </Label>
    );
  }
  return (
    <g
      className={
        {
          plain: 'plain',
          on: 'solid',
          pale: 'pale',
          off: 'empty',
          alarm: 'solid alarmed',
          good: 'solid spared',
        }[tone]
      }
    >
      <Body node={node} radius={4} />
      {lines.map((line, index) => (
        <Line
          key={line}
          node={node}
          y={node.height / 2 + (index - (lines.length - 1) / 2) * 15}
          size={index === 1 && !small ? 12 : size}
          className={index === strong ? 'strong' : ''}
          says={[line]}
        />
      ))}
    </g>
  );
}

const cellShape = shape('cell', 'content', CellShape, ({ cell: { lines, tip, pid } }) => ({
  tip,
  pid,
  spoken: `${lines.join(' ')}. ${tip}`,
}));

export function cellNode(
  key: string,
  cell: Cell,
  x: number,
  y: number,
  width: number,
  height: number,
): Node {
  return cellShape({ key, cell, x, y, width, height });
}

function More({ node }: ShapeProps<{ hidden: number; noun: string }>): JSX.Element {
  const short = compact(node.hidden);
  return (
    <>
      <Body node={node} radius={7} />
      <Line
        node={node}
        y={node.height / 2 - 7}
        size={12}
        className="strong"
        says={[number(node.hidden), short]}
      />
      <Line
        node={node}
        y={node.height / 2 + 8}
        size={10.5}
        className="faint"
        says={[`more ${node.noun}`.trim(), 'more']}
      />
    </>
  );
}

export const moreNode = shape('more', 'content', More, ({ hidden, noun, leadsTo }) => {
  const spoken = leadsTo && `Show the next of ${number(hidden)} more ${noun}`;
  return { spoken, tip: spoken };
});
