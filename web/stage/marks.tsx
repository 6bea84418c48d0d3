// One box or arrow of the stage, with the marks that show its part in this step.

import { type JSX, memo, type SVGProps } from 'react';
import { colourOf } from '../ui/colours.ts';
import { type IconName, iconPath } from '../ui/Icon.tsx';
import { alike } from './alike.ts';
import { pathsOf } from './edges.ts';
import type { Badge, Emphasis } from './picture.ts';
import type { Node } from './scene.ts';
import type { Pose } from './tween.ts';

interface Look {
  readonly emphasis: Emphasis;
  /** What goes with the selection, if there is one. */
  readonly lit: ReadonlySet<string> | undefined;
  readonly selected: string | undefined;
}

const BADGE_ICONS: Record<Badge, IconName> = { fault: 'nextFault', hit: 'tick', miss: 'close' };

const classes = (...names: (string | false | undefined)[]): string =>
  names.filter(Boolean).join(' ');

/** Yellow alone washes out on a projector, so it has a dark rim. */
function Halo({ node: { radius = 8, width, height } }: { node: Node }): JSX.Element[] {
  return ['halo-rim', 'halo'].map((name) => (
    <rect
      key={name}
      className={height < 24 ? `${name} slim` : name}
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
    node.badgeAt === 'side' ? [x + width, y + height / 2] : [x + width / 2, y + height + 5];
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

const isActive = ({ node, look }: NodeProps): boolean => look.emphasis.active.includes(node.key);

function nodeClasses(props: NodeProps): string {
  const { key, kind, pid, facts, scenery, faded } = props.node;
  const { lit, selected } = props.look;
  return classes(
    'node',
    kind,
    pid !== undefined && colourOf(pid),
    lit && !lit.has(key) && facts && !scenery && 'dimmed',
    faded && !isActive(props) && 'faded',
    lit?.has(key) && 'lit',
    key === selected && 'selected',
  );
}

/** Most shapes are the same from one step to the next, and are left alone. */
export const StageNode = memo(
  function StageNode(props: NodeProps): JSX.Element {
    const { node, hotspot } = props;
    const { x, y, width, height, opacity, spoken: name } = node;
    return (
      <g
        className={nodeClasses(props)}
        transform={`translate(${x},${y})`}
        opacity={opacity}
        data-tip={node.tip}
      >
        {isActive(props) && <Halo node={node} />}
        <g aria-hidden={name ? true : undefined}>{node.draw(node)}</g>
        {name && (
          <rect className="hotspot" width={width} height={height} aria-label={name} {...hotspot} />
        )}
      </g>
    );
  },
  (a, b) =>
    alike(a.node, b.node) &&
    alike(a.hotspot, b.hotspot) &&
    isActive(a) === isActive(b) &&
    nodeClasses(a) === nodeClasses(b),
);

interface EdgeProps {
  readonly edge: Pose['edges'][number];
  readonly look: Look;
}

function edgeClasses({ edge, look: { emphasis, lit } }: EdgeProps): string {
  const { active } = emphasis;
  return classes(
    'edge',
    edge.look,
    edge.pid !== undefined && colourOf(edge.pid),
    (active.includes(edge.key) || (active.includes(edge.from) && active.includes(edge.to))) &&
      'active',
    lit && !(lit.has(edge.from) && lit.has(edge.to)) && 'dimmed',
  );
}

export const StageEdge = memo(
  function StageEdge(props: EdgeProps): JSX.Element {
    const { shaft, head } = pathsOf(props.edge);
    return (
      <g opacity={props.edge.opacity} className={edgeClasses(props)}>
        <path className="shaft" d={shaft} />
        {head && <path className="head" d={head} />}
      </g>
    );
  },
  (a, b) => alike(a.edge, b.edge) && edgeClasses(a) === edgeClasses(b),
);
