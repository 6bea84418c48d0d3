// The shapes of the belts and the gauge.

import type { JSX } from 'react';
import { count, number } from '../../../lib/text/index.ts';
import { keys } from '../../stage/keys.ts';
import { Body, Label, Line } from '../../stage/parts.tsx';
import { type ShapeProps, shape } from '../../stage/scene.ts';
import { textWidth } from '../../stage/text.ts';
import { frameFacts } from '../common/facts.ts';
import type { ReclaimCapture, Tile } from './capture.ts';
import { describeTile, tileState } from './words.ts';

export const GAUGE = { bar: 26, labels: 30 } as const;

function BeltShape({ node }: ShapeProps<unknown>): JSX.Element {
  const chevrons = Array.from(
    { length: Math.floor((node.width - 16) / 36) },
    (_, index) => `M${20 + index * 36},${node.height / 2 - 8}l7,8l-7,8`,
  );
  return (
    <>
      <Body node={node} radius={10} />
      <path className="chevrons" d={chevrons.join('')} />
    </>
  );
}

function TileShape({ node }: ShapeProps<{ tile: Tile; copy?: boolean }>): JSX.Element {
  const { name, pfn, use, free, young, executable, locked, writeback } = node.tile;
  const whole = textWidth(name, 11) <= node.width;
  const [, stem = name, index = ''] = /^(.+?)(\[\d+\]| \d+)$/.exec(name) ?? [];
  const state = tileState(node.tile);
  // One wording for a whole belt, however many digits each frame has.
  const places = [
    ...(textWidth('frame 99', 10.5) <= node.width ? [`frame ${pfn}`] : []),
    `#${pfn}`,
  ];
  const busy = locked || writeback ? ' busy' : '';
  return (
    <g className={free ? 'free' : `${use}${young ? ' young' : ''}${busy}`}>
      <Body node={node} radius={2} />
      <Line node={node} y={11} size={11} className="mono strong" says={[whole ? name : stem]} />
      <Line node={node} y={25} size={10.5} says={whole ? places : [index.trim()]} />
      <Line
        node={node}
        y={39}
        size={10.5}
        className={state === 'no mark' ? '' : 'strong'}
        says={[state, state.replace(' once', '')]}
      />
      {executable && <path className="runs" d="M3,20l5,5l-5,5z" />}
    </g>
  );
}

function Gauge({
  node,
}: ShapeProps<{ zone: ReclaimCapture['zone']; free: number; full: number }>): JSX.Element {
  const { zone, free, full, width } = node;
  const x = (frames: number): number => (Math.min(frames, full) / full) * width;
  const level = free <= zone.min ? 'empty' : free <= zone.low ? 'low' : 'ample';
  const spread = Math.max(26, textWidth(number(zone.high), 10.5) + 4);
  const middle = Math.max(x(zone.low), spread * 1.5);
  // Watermarks can lie closer together than their labels can.
  const marks = [
    ['min', zone.min, Math.min(x(zone.min), middle - spread)],
    ['low', zone.low, middle],
    ['high', zone.high, Math.max(x(zone.high), middle + spread)],
  ] as const;
  const cuts =
    full <= 40
      ? Array.from({ length: full - 1 }, (_, index) => `M${x(index + 1)},0v${GAUGE.bar}`)
      : [];
  return (
    <>
      <rect className="body" width={width} height={GAUGE.bar} rx={3} />
      <rect className={`level is-${level}`} width={x(free)} height={GAUGE.bar} />
      <path className="cuts" d={cuts.join('')} />
      {marks.map(([name, frames, at]) => (
        <g key={name}>
          <path className="watermark" d={`M${x(frames)},-4V${GAUGE.bar}L${at},${GAUGE.bar + 5}`} />
          <Label x={at} y={GAUGE.bar + 12} size={10.5} width={spread} className="faint">
            {name}
          </Label>
          <Label x={at} y={GAUGE.bar + 24} size={10.5} width={spread}>
            {number(frames)}
          </Label>
        </g>
      ))}
      <Label
        x={width}
        y={GAUGE.bar + 14}
        size={13}
        width={width * 0.42}
        anchor="end"
        className="strong"
      >
        {width < 400 ? `${number(free)} free` : `${count(free, 'frame')} free`}
      </Label>
    </>
  );
}

export const beltNode = shape('belt', 'outer', BeltShape);
export const gaugeNode = shape('gauge', 'outer', Gauge);
export const tileNode = shape('tile', 'content', TileShape, ({ tile, copy, width }) => ({
  spoken: describeTile(tile),
  tip: describeTile(tile),
  pid: tile.pid,
  radius: 3,
  standsFor: keys.frame(tile.pfn),
  // An evicted page rolls off the end of its list.
  exit: { x: copy ? 0 : width, y: 0 },
  facts: () => frameFacts(tile, []),
}));
