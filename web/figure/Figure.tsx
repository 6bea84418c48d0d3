// The picture with its sentence, player, source and inspector: what lessons and the playground share.
import { type JSX, type ReactNode, use, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { plainText } from '../../lib/text/index.ts';
import { factsOf } from '../inspector/facts.ts';
import { Inspector } from '../inspector/Inspector.tsx';
import { Controls } from '../player/Controls.tsx';
import { lineOf } from '../player/line.ts';
import { Sentence } from '../player/Sentence.tsx';
import { useAutoAdvance } from '../player/usePlayer.ts';
import { SaveStep } from '../share/SaveStep.tsx';
import { SourcePane } from '../source/SourcePane.tsx';
import { Stage } from '../stage/Stage.tsx';
import type { Node } from '../stage/scene.ts';
import { showsStage } from '../stage/views.ts';
import { onDemand } from '../ui/onDemand.tsx';
import { useSize } from '../ui/useSize.ts';
import { HostContext } from './host.ts';
import { StageArea } from './StageArea.tsx';
import { sentencesOf, sideNames } from './sides.ts';
import { TablesButton } from './TablesButton.tsx';
import { Twin, type TwinState } from './Twin.tsx';
import { useKeys } from './useKeys.ts';
import { type SceneRequest, useScene } from './useScene.ts';
import { useSelection } from './useSelection.ts';
import { TABLE_ROOM, useTables } from './useTables.ts';

const FrameMap = onDemand(() => import('../frames/FrameMap.tsx'));
const CpuPanel = onDemand(() => import('../cpus/CpuPanel.tsx'));
const Tables = onDemand(() => import('../tables/Tables.tsx'));

interface Props extends SceneRequest {
  /** Above the picture; told what the reader has selected in it. */
  toolbar?(selected: Node | undefined): ReactNode;
  /** Said in place of the step's own sentence, for a step that stands for many. */
  readonly summary?: string | undefined;
  /** Keeps back what has yet to happen, which would answer a question. */
  readonly unfolds?: boolean;
  /** Of the two machines, side by side. */
  readonly titles?: readonly string[] | undefined;
}

export function Figure({ toolbar, summary, unfolds, titles, ...request }: Props): JSX.Element {
  const { player, views } = request;
  const area = useRef<HTMLDivElement>(null);
  const selection = useSelection(request.run, player.step);
  const [tabular, toggleTables] = useTables();
  const size = useSize(area);
  const { twin } = request.run;
  const [left, right] = sideNames(request.run, titles);
  const [twinState, setTwinState] = useState<TwinState>({});
  const { picture: twinPicture, room: twinRoom } = twin ? twinState : {};
  const stages = useRef<HTMLDivElement>(null);
  const abreast = (useSize(stages)?.width ?? 0) > 1.5 * (size?.width ?? 0);
  const drawn = useScene(
    { ...request, paired: twin !== undefined, beside: abreast ? twinRoom : undefined },
    tabular ? TABLE_ROOM : size,
    selection,
  );
  const picture = drawn?.picture;
  const phrases = useMemo(
    () => (!picture ? [] : summary ? [[summary]] : sentencesOf(picture, twinPicture)),
    [summary, picture, twinPicture],
  );
  const phrase = phrases.flatMap((it, index) => (index > 0 ? [' ', ...it] : it));
  const node = drawn?.fit.scene.nodes.find(({ key }) => key === selection.key);
  const facts = node && picture && factsOf(node, picture);
  const deselect = (): void => selection.select(undefined);
  useAutoAdvance(player, plainText(phrase).length);

  const host = use(HostContext);
  const sentence = drawn?.index === player.index ? plainText(phrase) : undefined;
  useLayoutEffect(() => {
    host.onChange(player, sentence);
    if (drawn?.index === player.index) player.showLine(lineOf(drawn.picture, twinPicture));
  });

  useKeys(player, selection.key ? deselect : undefined);

  return (
    <div className="figure" tabIndex={-1}>
      {toolbar?.(node)}
      <div
        className={twin ? 'stages pair' : 'stages'}
        hidden={tabular || !showsStage(views)}
        ref={stages}
      >
        {twin && <p className="side-name">{left}</p>}
        <StageArea ref={area} views={views} fit={drawn?.fit}>
          {drawn && !tabular && (
            <Stage
              {...drawn}
              speed={player.speed}
              selected={selection.key}
              onSelect={selection.select}
            />
          )}
        </StageArea>
        {twin && <p className="side-name">{right}</p>}
        {twin && (
          <Twin
            {...request}
            run={twin}
            paired
            beside={abreast ? drawn?.room : undefined}
            tabular={tabular}
            onDrawn={setTwinState}
          />
        )}
      </div>
      {tabular && (
        <div className="table-sides">
          {picture && <Tables {...request} picture={picture} side={left} onPin={selection.goTo} />}
          {twin && twinPicture && (
            <Tables {...request} run={twin} picture={twinPicture} side={right} />
          )}
        </div>
      )}
      {views.includes('frames') && !tabular && (
        <div className={showsStage(views) ? 'frame-maps' : 'frame-maps alone'}>
          <FrameMap run={request.run} step={player.step} />
          {twin && <FrameMap run={twin} step={player.step} />}
        </div>
      )}
      {views.includes('cpus') && !tabular && (
        <CpuPanel
          run={request.run}
          player={player}
          stretch={request.stretch}
          pictures={[picture, twinPicture]}
          unfolds={unfolds}
        />
      )}
      <div className="player">
        <p
          className={twin ? `sentence pair${phrases[1] ? '' : ' joint'}` : 'sentence'}
          role="status"
        >
          {/* Without its number, a step whose sentence repeats the last would not be announced. */}
          {drawn && <span className="spoken">Step {drawn.index}. </span>}
          {phrases[0] && <Sentence phrase={phrases[0]} />}
          {phrases[1] && <Sentence phrase={phrases[1]} />}
        </p>
        <Controls player={player}>
          {!tabular && <SaveStep area={area} index={player.index} sentence={sentence} />}
          <TablesButton on={tabular} onToggle={toggleTables} />
        </Controls>
      </div>
      {(facts || views.includes('source')) && (
        <div className="details">
          {views.includes('source') && (
            <SourcePane stack={picture && picture.event.kind !== 'boot' ? picture.stack : []} />
          )}
          {facts && (
            <Inspector node={node} facts={facts} onPin={selection.goTo} onClose={deselect} />
          )}
        </div>
      )}
    </div>
  );
}
