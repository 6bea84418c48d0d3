// What every shape is made of: an outline, and text that stays inside it.

import type { JSX } from 'react';
import type { Size } from '../ui/useSize.ts';
import { faceOf, fitText, wordingFor } from './text.ts';

interface LabelProps {
  readonly x: number;
  readonly y: number;
  readonly size: number;
  /** The room that it has. */
  readonly width: number;
  readonly anchor?: 'start' | 'middle' | 'end';
  readonly className?: string;
  readonly children: string;
}

export function Label({
  x,
  y,
  size,
  width,
  anchor = 'middle',
  className,
  children,
}: LabelProps): JSX.Element {
  return (
    <text x={x} y={y + size * 0.35} fontSize={size} textAnchor={anchor} className={className}>
      {fitText(children, width, size, faceOf(className))}
    </text>
  );
}

/** A line of text across the middle of a box, in the longest wording that fits. */
export function Line({
  node,
  y,
  size,
  className,
  says,
}: {
  node: Size;
  y: number;
  size: number;
  className?: string;
  says: string[];
}): JSX.Element {
  const { width } = node;
  return (
    <Label x={width / 2} y={y} size={size} width={width} className={className}>
      {wordingFor(says, width - 3, size, faceOf(className))}
    </Label>
  );
}

export function Body({ node, radius }: { node: Size; radius: number }): JSX.Element {
  return <rect className="body" width={node.width} height={node.height} rx={radius} />;
}
