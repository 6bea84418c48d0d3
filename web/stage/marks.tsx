// One box or arrow of the stage, with the marks that show its part in this step.
import type { JSX, SVGProps } from 'react';
import { colourOf } from '../ui/colours.ts';
import { type IconName, iconPath } from '../ui/Icon.tsx';
import { Arrow, Twig } from './Arrow.tsx';
import { nameOf } from './cursor.ts';
import { tipOf } from './describe.ts';
import type { Badge, emphasise } from './emphasis.ts';
import type { Node } from './scene.ts';
import { Shape } from './shapes.tsx';
import type { Pose } from './tween.ts';

interface Look {
  readonly emphasis: ReturnType<typeof emphasise>;
  /** What goes with the selection, if there is one. */
  readonly lit: ReadonlySet<string> | undefined;
  readonly selected: string | undefined;
  readonly compact: boolean;
}

/** A selection dims everything else but these. */
const SCENERY = [
  'stem',
  'span',
  'branch',
  'band',
  'belt',
  'gauge',
  'note',
  'pointer',
  'caption',
  'key',
  'cell',
  'process',
];
const BADGE_ICONS: Record<Badge, IconName> = { fault: 'nextFault', hit: 'tick', miss: 'close' };

export function pidOf(node: Node): number | undefined {
  if (node.kind === 'process') return node.process.pid;
  if (node.kind === 'vma') return node.vma.pid;
  if (node.kind === 'page') return node.page.process.pid;
  if (node.kind === 'link') return node.link.pid;
  if (node.kind === 'cell') return node.cell.pid;
  if (node.kind === 'tile') return node.tile.pid;
  return node.kind === 'tlb' || node.kind === 'span' ? node.pid : undefined;
}

const classes = (...names: (string | false | undefined)[]): string =>
  names.filter(Boolean).join(' ');

/** Yellow alone washes out on a projector, so it has a dark rim. */
function Halo({ node: { kind, width, height } }: { node: Node }): JSX.Element[] {
  const radius =
    { frame: 3, tile: 3, span: 3, anon_vma: 15, tlb: 15, process: 14 }[kind as string] ?? 8;
  return ['halo-rim', 'halo'].map((name) => (
    <rect
      key={name}
      className={name}
      x={-1.5}
      y={-1.5}
      width={width + 3}
      height={height + 3}
      rx={radius}
    />
  ));
}

/** Outside the halo, and edged with the paper's colour so that it shows over anything. */
export function CursorRing({ node: { x, y, width, height } }: { node: Node }): JSX.Element {
  const box = { x: x - 5, y: y - 5, width: width + 10, height: height + 10, rx: 6 };
  return (
    <g className="cursor-ring">
      <rect {...box} />
      <rect {...box} />
    </g>
  );
}

export function BadgeMark({ node, badge }: { node: Node; badge: Badge }): JSX.Element {
  const { x, y, width, height } = node;
  const place =
    node.kind === 'link' ? [x + width, y + height / 2] : [x + width / 2, y + height + 5];
  return (
    <g className={`badge ${badge}`} transform={`translate(${place})`}>
      <circle r={10} />
      <path d={iconPath(BADGE_ICONS[badge])} transform="scale(0.7) translate(-10,-10)" />
    </g>
  );
}

interface NodeProps {
  readonly node: Pose['nodes'][number];
  readonly look: Look;
  readonly hotspot: SVGProps<SVGRectElement>;
}

export function StageNode({ node, look, hotspot }: NodeProps): JSX.Element {
  const { key, kind, x, y, width, height, opacity } = node;
  const { emphasis, lit, selected, compact } = look;
  const name = nameOf(node);
  const pid = pidOf(node);
  const active = emphasis.active.includes(key);
  return (
    <g
      className={classes(
        'node',
        kind,
        pid !== undefined && colourOf(pid),
        lit && !lit.has(key) && !SCENERY.includes(kind) && 'dimmed',
        node.faded && !active && 'faded',
        lit?.has(key) && 'lit',
        key === selected && 'selected',
      )}
      transform={`translate(${x},${y})`}
      opacity={opacity}
      data-tip={tipOf(node)}
    >
      {active && <Halo node={node} />}
      <g aria-hidden={name ? true : undefined}>
        <Shape node={node} compact={compact} activity={emphasis.activity} />
      </g>
      {name && (
        <rect className="hotspot" width={width} height={height} aria-label={name} {...hotspot} />
      )}
    </g>
  );
}

interface EdgeProps {
  readonly edge: Pose['edges'][number];
  readonly look: Look;
  /** Every arrow into what the step is about is marked, wherever it starts. */
  readonly fromAnywhere: boolean;
}

export function StageEdge({ edge, look: { emphasis, lit }, fromAnywhere }: EdgeProps): JSX.Element {
  const { active } = emphasis;
  return (
    <g
      opacity={edge.opacity}
      className={classes(
        'edge',
        edge.twig,
        edge.pid !== undefined && colourOf(edge.pid),
        active.includes(edge.to) && (fromAnywhere || active.includes(edge.from)) && 'active',
        lit && !(lit.has(edge.from) && lit.has(edge.to)) && 'dimmed',
      )}
    >
      {edge.twig ? <Twig route={edge} /> : <Arrow route={edge} />}
    </g>
  );
}
