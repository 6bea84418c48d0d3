// One shape for each kind of object, drawn from its own top left corner.
import type { JSX } from 'react';
import { compact, hex, number } from '../../lib/text/index.ts';
import { AnonVma, Chain, Link } from './anonVmaShapes.tsx';
import { rightOf, vmaRights } from './describe.ts';
import { Frame } from './frameShape.tsx';
import { Branch, SpanShape, Stem } from './gapShapes.tsx';
import { Grid } from './gridShape.tsx';
import { CHAIN_PITCH, fitText, HEIGHT, textWidth } from './metrics.ts';
import { Body, Label, Line, type Props, wording } from './parts.tsx';
import { BeltShape, Gauge, Note, Pointer, TileShape } from './reclaimShapes.tsx';
import type { Content, Node } from './scene.ts';

function Band({ node }: Props<'band'>): JSX.Element {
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
        {wording(room, 12, node.note, '')}
      </Label>
    </>
  );
}

function Caption({ node: { lines, width, height }, compact }: Props<'caption'>): JSX.Element {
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

/** What the compact abbreviations stand for. */
function Key(): JSX.Element {
  return (
    <text y={8} fontSize={11} className="faint">
      rw: writable · r-: read-only · #: frame · ×: mappers
    </text>
  );
}

function Process({ node, activity }: Props<'process'>): JSX.Element {
  const { name } = node.process;
  const y = HEIGHT.processHeader / 2 + 1;
  const tagWidth = textWidth(activity?.text ?? '', 12) + 18;
  const tagged =
    activity?.pid === node.process.pid &&
    Math.min(80, textWidth(name, 17)) + tagWidth + 24 <= node.width;
  return (
    <>
      <Body node={node} radius={12} />
      <Label
        x={12}
        y={y}
        size={16}
        width={(node.width - 24 - (tagged ? tagWidth : 0)) * 0.92}
        anchor="start"
        className="title"
      >
        {name}
      </Label>
      {tagged && (
        <g
          className={activity.alarm ? 'tag alarm' : 'tag'}
          transform={`translate(${node.width - tagWidth - 8},${y})`}
        >
          <rect y={-10} width={tagWidth} height={20} rx={10} />
          <Label x={tagWidth / 2} y={0} size={12} width={tagWidth}>
            {activity.text}
          </Label>
        </g>
      )}
      {node.process.vmas === 0 && !node.process.stray && (
        <Line node={node} y={node.height / 2 + 10} size={12} className="faint" says={['no VMAs']} />
      )}
    </>
  );
}

function Vma({ node }: Props<'vma'>): JSX.Element {
  const { vma, width, showChain } = node;
  const rights = vmaRights(vma);
  const name = fitText(vma.name, width - 18 - textWidth(` ${rights}`, 13), 13);
  const spare = width - 24 - textWidth(`${name} ${rights}`, 13);
  const address = hex(vma.start);
  return (
    <>
      <Body node={node} radius={6} />
      <text x={9} y={19} fontSize={13} className="mono">
        <tspan className="strong">{name}</tspan> <tspan className="faint">{rights}</tspan>
      </text>
      {showChain && vma.chain.length * CHAIN_PITCH <= spare && (
        <Chain ids={vma.chain.toReversed()} own={vma.anonVma} right={width - 5} />
      )}
      {!showChain && textWidth(address, 10.5) <= spare && (
        <Label x={width - 8} y={14.5} size={10.5} width={spare} anchor="end" className="mono faint">
          {address}
        </Label>
      )}
    </>
  );
}

function PageName({ node, name }: { node: Node; name: string }): JSX.Element {
  const index = name.slice(name.lastIndexOf('['));
  // A page that has no name goes by its address.
  const shorter = name.endsWith(']')
    ? [index, index.slice(1, -1), `…${index.slice(-5, -1)}`]
    : [`…${name.slice(-4)}`];
  return (
    <Line node={node} y={-12} size={11} className="mono page-name" says={[name, ...shorter]} />
  );
}

function Stray({ node }: Props<'stray'>): JSX.Element {
  return (
    <g className="empty">
      <PageName node={node} name={node.name} />
      <Body node={node} radius={7} />
      <Line node={node} y={15} size={11} className="faint" says={['in no']} />
      <Line node={node} y={29} size={11} className="faint" says={['VMA']} />
    </g>
  );
}

const SHORT_RIGHTS = { writable: 'rw', 'read-only': 'r-', 'no access': '--' };

function Page({ node, compact }: Props<'page'>): JSX.Element {
  const { entry, name, vma } = node.page;
  const right = entry && rightOf(entry, vma);
  return (
    <g className={entry?.present ? (entry.writable ? 'writable' : 'read-only') : 'empty'}>
      <PageName node={node} name={name} />
      <Body node={node} radius={7} />
      {entry?.present && right && (
        <>
          <Line
            node={node}
            y={14}
            size={compact ? 15 : 11.5}
            className={compact ? 'mono strong' : 'strong'}
            says={[right, SHORT_RIGHTS[right]]}
          />
          <Line
            node={node}
            y={31}
            size={11}
            says={[`frame ${entry.pfn}`, `→ ${entry.pfn}`, String(entry.pfn)]}
          />
        </>
      )}
      {entry?.present === false && (
        <>
          <Line
            node={node}
            y={14}
            size={11.5}
            className="strong"
            says={entry.remapped ? ['file page', 'page'] : ['in swap', 'swap']}
          />
          <Line
            node={node}
            y={31}
            size={11}
            says={
              entry.remapped
                ? [String(entry.filePage)]
                : [`slot ${entry.swapSlot}`, String(entry.swapSlot)]
            }
          />
        </>
      )}
      {!entry && (
        <Line node={node} y={node.height / 2} size={11} className="faint" says={['empty']} />
      )}
    </g>
  );
}

function TlbEntry({ node }: Props<'tlb'>): JSX.Element {
  const { name, pfn, writable, asid } = node.entry;
  const target = `→ ${pfn} ${writable ? 'rw' : 'r-'}`;
  const tag = asid ? `ASID ${asid}: ` : '';
  const index = name.slice(name.lastIndexOf('['));
  return (
    <g className={writable ? 'writable' : 'read-only'}>
      <Body node={node} radius={14} />
      <Line
        node={node}
        y={node.height / 2}
        size={11}
        className="mono"
        says={[
          `${tag}${name} ${target}`,
          `${tag}${name}→${pfn}`,
          `${tag}${index}→${pfn}`,
          `${index} ${target}`,
        ]}
      />
    </g>
  );
}

function CellShape({ node }: Props<'cell'>): JSX.Element {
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
          on: 'writable',
          pale: 'read-only',
          off: 'empty',
          alarm: 'writable alarmed',
          good: 'writable spared',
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

function More({ node }: Props<'more'>): JSX.Element {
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

const SHAPES: { [Kind in Content['kind']]: (props: Props<Kind>) => JSX.Element } = {
  band: Band,
  belt: BeltShape,
  gauge: Gauge,
  grid: Grid,
  stem: Stem,
  span: SpanShape,
  branch: Branch,
  note: Note,
  pointer: Pointer,
  process: Process,
  vma: Vma,
  anon_vma: AnonVma,
  caption: Caption,
  key: Key,
  cell: CellShape,
  more: More,
  tlb: TlbEntry,
  link: Link,
  stray: Stray,
  page: Page,
  frame: Frame,
  tile: TileShape,
};

/** Back to front. */
export const DRAWING_ORDER = Object.keys(SHAPES) as Content['kind'][];

export function Shape(props: Props<Content['kind']>): JSX.Element {
  const Component = SHAPES[props.node.kind] as (props: Props<Content['kind']>) => JSX.Element;
  return <Component {...props} />;
}
