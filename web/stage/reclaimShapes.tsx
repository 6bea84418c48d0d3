// The shapes of the belts and the gauge.
import type { JSX } from 'react';
import { count, number } from '../../lib/text/index.ts';
import { GAUGE } from '../views/watermarks.ts';
import { tileState } from './describe.ts';
import { textWidth } from './metrics.ts';
import { Body, Label, Line } from './parts.tsx';
import type { NodeOf } from './scene.ts';

export function BeltShape({ node }: { node: NodeOf<'belt'> }): JSX.Element {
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

export function TileShape({ node }: { node: NodeOf<'tile'> }): JSX.Element {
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

export function Pointer({
  node: { lines, width, height },
}: {
  node: NodeOf<'pointer'>;
}): JSX.Element {
  const y = height / 2;
  return (
    <>
      <path className="shaft" d={`M3,${y}H${width - 8}`} />
      <path className="head" d={`M${width - 2},${y}l-8,-4.5v9z`} />
      {lines.map((line, index) => (
        <Label
          key={line}
          x={width / 2 - 2}
          y={y - 11 + index * 22}
          size={10.5}
          width={width}
          className="faint"
        >
          {line}
        </Label>
      ))}
    </>
  );
}

export function Note({ node }: { node: NodeOf<'note'> }): JSX.Element {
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

export function Gauge({ node }: { node: NodeOf<'gauge'> }): JSX.Element {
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
