// Draws a scene, and moves it from step to step.

import { type JSX, memo, useMemo, useRef } from 'react';
import { useBeforePaint } from '../ui/useBeforePaint.ts';
import { litBy } from './compose.ts';
import type { Fit } from './fit.ts';
import { BadgeMark, CursorRing, StageEdge, StageNode } from './marks.tsx';
import type { Emphasis } from './picture.ts';
import type { Node } from './scene.ts';
import { LAYERS, type Layer } from './scene.ts';
import { poseOf } from './tween.ts';
import { scrollFor, useCursor } from './useCursor.ts';
import { useTween } from './useTween.ts';

interface Props {
  readonly emphasis: Emphasis;
  readonly fit: Fit;
  readonly speed: number;
  readonly selected?: string | undefined;
  /** Without this the stage is only a picture. */
  onSelect?(node: Node | undefined): void;
}

const MOTION_MS = 550;
const KEYS_TIP = '↓ and ↑ go from box to box; with Shift, from row to row';

export const Stage = memo(function Stage({
  emphasis,
  fit,
  speed,
  selected,
  onSelect,
}: Props): JSX.Element {
  const { scene, scale } = fit;
  const lit = useMemo(() => litBy(selected, scene), [selected, scene]);
  const target = useMemo(() => poseOf(scene, scale), [scene, scale]);
  const pose = useTween(target, emphasis.origins, MOTION_MS / Math.max(1, Math.sqrt(speed)));
  const scroller = useRef<HTMLDivElement>(null);
  const settled = pose === target;
  const cursor = useCursor({ fit, scroller, selected, onSelect });
  const look = { emphasis, lit, selected };
  const drawLayer = (layer: Layer): JSX.Element[] =>
    pose.nodes
      .filter((node) => node.layer === layer)
      .map((node) => (
        <StageNode key={node.key} node={node} look={look} hotspot={cursor.hotspotProps(node)} />
      ));

  // Only the stage scrolls, and only sideways: scrollIntoView would move the page around it too.
  useBeforePaint(() => {
    const node = emphasis.active
      .map((key) => scene.nodes.find((it) => it.key === key))
      .find(Boolean);
    const element = scroller.current;
    if (node && element && settled)
      element.scrollTo({ left: scrollFor(node, scale, element).left });
  }, [emphasis, scene, scale, settled]);

  return (
    <div className="stage-scroller" ref={scroller}>
      {/* biome-ignore lint/a11y/useSemanticElements: a drawing cannot be a fieldset. */}
      <svg
        className={settled ? 'stage' : 'stage moving'}
        role="group"
        aria-label="The machine's memory at this step"
        data-focus-tip={onSelect ? `${KEYS_TIP}. Enter selects` : KEYS_TIP}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: one stop stands for all its boxes.
        tabIndex={0}
        {...cursor.stageProps}
        viewBox={`0 0 ${pose.width} ${pose.height}`}
        width={Math.floor(pose.width * pose.scale)}
        height={Math.floor(pose.height * pose.scale)}
      >
        {LAYERS.slice(0, -1).flatMap(drawLayer)}
        {pose.edges.map((edge) => (
          <StageEdge key={edge.key} edge={edge} look={look} />
        ))}
        {drawLayer('marker')}
        {pose.nodes.map((node) => {
          const badge = emphasis.badges.get(node.key);
          return badge && <BadgeMark key={node.key} node={node} badge={badge} />;
        })}
        {cursor.ringed && <CursorRing node={cursor.ringed} />}
      </svg>
    </div>
  );
});
