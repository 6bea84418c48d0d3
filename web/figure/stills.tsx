// A question's pictures as files, drawn with no page and no worker. The command line loads this too, as dist/stills.js.
import { renderToStaticMarkup } from 'react-dom/server';
import type { Still, Stills } from '../../lib/bank/index.ts';
import { type Question, scenarioOf, stepsOf } from '../../lib/exercise/index.ts';
import type { View } from '../../lib/lesson/index.ts';
import { compile, labelsOf } from '../../lib/scenario/index.ts';
import { type EventName, Timeline } from '../../lib/timeline/index.ts';
import { EVENT_NAMES } from '../../wasm/index.ts';
import type { Run } from '../engine/engine.ts';
import { compose } from '../stage/compose.ts';
import { StageEdge, StageNode } from '../stage/marks.tsx';
import { ROOMY } from '../stage/metrics.ts';
import { LAYERS, type Layer } from '../stage/scene.ts';
import { poseOf } from '../stage/tween.ts';
import colours from '../styles/colours.css?inline';
import shapes from '../styles/stage.css?inline';
import edges from '../styles/stage-emphasis.css?inline';
import { suitedTo, viewsDrawn } from '../views/index.ts';
import { loadPictures } from '../views/load.ts';
import { fetchLater, takeSnapshot } from './take-snapshot.ts';

const [MARGIN, COLUMNS] = [8, 12];
const METRICS = { ...ROOMY, width: 680 };
/** The app's own font would double each file. These are no wider than it. */
const FONT = 'svg{font-family:Inter,"Helvetica Neue",Arial,"Liberation Sans",sans-serif}';
const PLAIN = {
  emphasis: { active: [], badges: new Map(), origins: new Map() },
  lit: undefined,
  selected: undefined,
};

async function draw(
  timeline: Timeline,
  run: Run,
  wanted: readonly View[],
  step: number,
): Promise<Still> {
  const { settings, outline } = run;
  const views = viewsDrawn(suitedTo(settings, wanted));
  const pictures = await loadPictures(views);
  const happens = (event: EventName): boolean => outline.kinds.includes(EVENT_NAMES.indexOf(event));
  const [scene] = timeline
    .capture([step], (taken, machine) =>
      takeSnapshot({ ...taken, machine, settings, views, happens, columns: COLUMNS }),
    )
    .map((snapshot) =>
      compose(pictures, snapshot, METRICS, { minWidth: 0, run, range: [0, step] }),
    );
  const pose = poseOf(scene ?? { nodes: [], edges: [], width: 0, height: 0 }, 1);
  const [width, height] = [Math.ceil(pose.width) + 2 * MARGIN, Math.ceil(pose.height) + 2 * MARGIN];
  const layer = (name: Layer) =>
    pose.nodes
      .filter((it) => it.layer === name)
      .map((node) => (
        <StageNode
          key={node.key}
          node={{ ...node, spoken: undefined, tip: undefined }}
          look={PLAIN}
          hotspot={{}}
        />
      ));
  const svg = renderToStaticMarkup(
    // biome-ignore lint/a11y/noSvgWithoutTitle: it is shown by an <img>, which has the words.
    <svg
      xmlns="http://www.w3.org/2000/svg"
      className="mmscope theme-light"
      viewBox={`0 0 ${width} ${height}`}
      width={width}
      height={height}
    >
      <style>
        {[colours, shapes, edges, ...pictures.map(([, { style }]) => style ?? ''), FONT].join('')}
      </style>
      <rect width={width} height={height} style={{ fill: 'var(--paper)' }} />
      <g className="stage" transform={`translate(${MARGIN},${MARGIN})`}>
        {LAYERS.slice(0, -1).flatMap(layer)}
        {pose.edges.map((edge) => (
          <StageEdge key={edge.key} edge={edge} look={PLAIN} />
        ))}
        {layer('marker')}
      </g>
    </svg>,
  );
  return { svg, width, height };
}

export async function illustrate(question: Question): Promise<Stills> {
  await fetchLater();
  const text = scenarioOf(question);
  const timeline = await Timeline.whole(compile(text));
  const run: Run = {
    text,
    settings: timeline.settings,
    labels: labelsOf(timeline.settings),
    outline: timeline.outline(),
    snapshots: async () => [],
    judge: async () => [],
  };
  const { drawn, last } = stepsOf(question, run.outline);
  return {
    question:
      question.picture.length > 0 ? await draw(timeline, run, question.picture, drawn) : undefined,
    answer: await draw(timeline, run, question.views, last),
  };
}
