// A frame as a card of bytes. Old contents lie on it as a token, and a clear wipes across it.

import type { JSX } from 'react';
import type { FrameRecord } from '../../../wasm/index.ts';
import { described } from '../../stage/drawing.tsx';
import { keys } from '../../stage/keys.ts';
import { Body, Label, Line } from '../../stage/parts.tsx';
import { type ShapeProps, shape } from '../../stage/scene.ts';
import { wordingFor } from '../../stage/text.ts';
import { frameFacts } from '../common/facts.ts';

export const CARD = { width: 84, height: 62 };

interface Content {
  readonly frame: FrameRecord;
  /** The uid whose secret it holds. */
  readonly secretOf: number | undefined;
  /** What has just been wiped off it. */
  readonly wiped: number | undefined;
}

function Token({
  value,
  secretOf,
  width,
}: {
  value: number;
  secretOf: number | undefined;
  width: number;
}): JSX.Element {
  const secret = secretOf !== undefined;
  return (
    <g className={secret ? 'secret' : 'contents'}>
      <rect x={5} y={20} width={width - 10} height={36} rx={secret ? 12 : 2} />
      <Label x={width / 2} y={secret ? 32 : 38} size={16} width={width - 12} className="value">
        {String(value)}
      </Label>
      {secret && (
        <Label x={width / 2} y={47} size={9.5} width={width - 12}>
          {wordingFor([`uid ${secretOf}'s secret`, 'a secret'], width - 12, 9.5, 'text')}
        </Label>
      )}
    </g>
  );
}

function Card({ node }: ShapeProps<Content>): JSX.Element {
  const { frame, secretOf, wiped, width } = node;
  return (
    <g className={frame.free ? 'unfilled inked' : 'inked'}>
      <Body node={node} radius={2} />
      <Line node={node} y={10} size={10} className="faint" says={[`frame ${frame.pfn}`]} />
      {frame.value === 0 ? (
        [24, 37, 50].map((y) => (
          <Line
            key={y}
            node={node}
            y={y}
            size={10.5}
            className="mono"
            says={['00 00 00 00', '00 00 00']}
          />
        ))
      ) : (
        <Token value={frame.value} secretOf={secretOf} width={width} />
      )}
      {wiped !== undefined && (
        <g className="wipe fleeting">
          <rect x={1} y={18} width={width - 2} height={node.height - 19} />
          <Token value={wiped} secretOf={secretOf} width={width} />
        </g>
      )}
    </g>
  );
}

export const cardNode = shape('card', 'content', Card, ({ frame, secretOf, wiped }) => ({
  ...described(
    `Frame ${frame.pfn} ${frame.free ? 'is free, and still holds' : 'holds'} ${frame.value}${secretOf === undefined || wiped !== undefined ? '' : `, a secret of uid ${secretOf}`}`,
  ),
  radius: 3,
  standsFor: keys.frame(frame.pfn),
  facts: () => frameFacts(frame, []),
}));
