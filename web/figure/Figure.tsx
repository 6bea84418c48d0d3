// The picture with its sentence, player, source and inspector: what lessons and the playground share.

import {
  Fragment,
  type JSX,
  type ReactNode,
  type RefObject,
  use,
  useLayoutEffect,
  useMemo,
  useRef,
} from 'react';
import { plainText } from '../../lib/text/index.ts';
import type { Run } from '../engine/engine.ts';
import { measuredAt } from '../narration/samples.ts';
import { Stage } from '../stage/Stage.tsx';
import type { Node } from '../stage/scene.ts';
import { Icon } from '../ui/Icon.tsx';
import { onDemand } from '../ui/onDemand.tsx';
import { useHandler } from '../ui/useHandler.ts';
import { useSize } from '../ui/useSize.ts';
import { showsStage, suitedTo } from '../views/index.ts';
import { HostContext } from './host.ts';
import { Inspector } from './Inspector.tsx';
import { Controls } from './player/Controls.tsx';
import { Sentence } from './player/Sentence.tsx';
import { stopIndexFrom } from './player/stops.ts';
import { useAutoAdvance } from './player/usePlayer.ts';
import { present, usePresenting } from './presenting.ts';
import { SaveStep } from './SaveStep.tsx';
import { SideName } from './SideName.tsx';
import { StageArea } from './StageArea.tsx';
import { inWords, SIDES, sentencesOf, sideNames } from './sides.ts';
import { TablesButton } from './TablesButton.tsx';
import { useFront } from './useFront.ts';
import { useKeys } from './useKeys.ts';
import { type Selection, useSelection } from './useSelection.ts';
import { type Side, type SideRequest, showing, useFit, useSide } from './useSide.ts';
import { useTables } from './useTables.ts';

const Tables = onDemand(() => import('./Tables.tsx'));
const Presenter = onDemand(() => import('./Presenter.tsx'));

interface Props extends Pick<SideRequest, 'player' | 'views' | 'range' | 'stretches'> {
  readonly run: Run;
  /** Above the picture; told what the reader has selected in it. */
  toolbar?(selected: Node | undefined): ReactNode;
  /** Said in place of the step's own sentence, for a step that stands for many. */
  readonly summary?: string | undefined;
  /** Of the two machines, side by side. */
  readonly titles?: readonly string[] | undefined;
}

interface Machine {
  readonly area: RefObject<HTMLDivElement | null>;
  readonly selection: Selection;
  readonly side: Side | undefined;
}

function useMachine(run: Run | undefined, request: SideRequest): Machine {
  const area = useRef<HTMLDivElement>(null);
  const selection = useSelection(run, request.player.stops[request.player.seen] ?? 0);
  return { area, selection, side: useSide(run, request, area, selection) };
}

/** A selection on one machine ends that on the other. */
function useChooser(own: Machine, other: Machine): (node: Node | undefined) => void {
  return useHandler((node) => {
    other.selection.select(undefined);
    own.selection.select(node);
  });
}

export function Figure({ run, toolbar, summary, titles, ...props }: Props): JSX.Element {
  const { player } = props;
  const views = suitedTo(run.settings, props.views);
  const [tabular, toggleTables] = useTables();
  const request = { ...props, views, tabular };
  const [left, right] = [useMachine(run, request), useMachine(run.twin, request)];
  const choosers = [useChooser(left, right), useChooser(right, left)];
  const figure = useRef<HTMLDivElement>(null);
  const stages = useRef<HTMLDivElement>(null);
  const abreast =
    (useSize(stages)?.width ?? Number.POSITIVE_INFINITY) > 1.5 * (left.side?.size.width ?? 0);
  const fits = [useFit(left.side, right.side), useFit(right.side, left.side)];
  const names = useMemo(() => sideNames(run, titles), [run, titles]);
  const machines = (run.twin ? [left, right] : [left]).map((it, place) => ({
    ...it,
    fit: fits[place],
    name: names[place],
    selected: fits[place]?.scene.nodes.find(({ key }) => key === it.selection.key),
  }));

  const [shown, twin] = [left.side, right.side?.snapshot];
  const said =
    summary ?? (shown && !twin ? measuredAt(run.outline, player.stops[shown.index]) : undefined);
  const phrases = !shown ? [] : said ? [[said]] : sentencesOf(shown.snapshot, twin);
  const words = inWords(phrases);
  const [front, setFront] = useFront(
    shown?.index,
    machines.map(({ side }) => side?.snapshot.waiting),
  );
  const sentence = shown?.index === player.seen ? words : undefined;
  useAutoAdvance(player, words.length);
  const host = use(HostContext);
  const presenting = usePresenting();
  useLayoutEffect(() => {
    host.onChange(player, sentence);
    if (shown?.index === player.seen)
      player.showLine((shown.snapshot.waiting && twin ? twin : shown.snapshot).line);
  });

  const inspected = machines.find(({ selected }) => selected?.facts);
  const facts = inspected?.selected?.facts?.();
  const deselect = (): void => {
    for (const { selection } of machines) selection.select(undefined);
  };
  useKeys(player, machines.some(({ selection }) => selection.key) ? deselect : undefined);

  const parts = (part: 'panel' | 'aside'): ReactNode[] =>
    (shown?.pictures ?? []).flatMap(([folder, picture]) => {
      const drawn = picture[part]?.({
        // When the views change, one machine's new snapshot arrives before the other's.
        sides: machines.flatMap(({ side, name }) =>
          side?.pictures.some(([own]) => own === folder)
            ? [{ ...showing(folder, side), name }]
            : [],
        ),
        alone: !showsStage(views),
        goTo: (step) => player.seek(stopIndexFrom(player.stops, step)),
      });
      return drawn ? [<Fragment key={folder}>{drawn}</Fragment>] : [];
    });
  const asides = parts('aside');

  return (
    <div className={player.passed.length > 0 ? 'figure held' : 'figure'} tabIndex={-1} ref={figure}>
      {toolbar?.(inspected?.selected)}
      <div
        className={run.twin ? 'stages pair' : 'stages'}
        hidden={tabular || !showsStage(views)}
        ref={stages}
      >
        {machines.map(({ area, side, fit, name, selection }, place) => (
          <Fragment key={place === 0 ? 'left' : 'right'}>
            {name && (
              <SideName
                name={name}
                front={place === front}
                onChoose={abreast ? undefined : () => setFront(place)}
              />
            )}
            <StageArea
              ref={area}
              fit={fit}
              behind={place !== front}
              waiting={side?.snapshot.waiting}
            >
              {side && fit && !tabular && (
                <Stage
                  emphasis={side.emphasis}
                  fit={fit}
                  speed={player.speed}
                  selected={selection.key}
                  onSelect={choosers[place]}
                />
              )}
            </StageArea>
          </Fragment>
        ))}
      </div>
      {tabular ? (
        <div className="table-sides">
          {machines.map(
            ({ side, name = '', selection }) =>
              side && (
                <Tables key={name} side={side} name={name} player={player} onPin={selection.goTo} />
              ),
          )}
        </div>
      ) : (
        parts('panel')
      )}
      <div className="player">
        <p
          className={run.twin ? `sentence pair${phrases[1] ? '' : ' joint'}` : 'sentence'}
          role="status"
        >
          {/* Without its number, a step whose sentence repeats the last would not be announced. */}
          {shown && (
            <span className="spoken">
              Step {shown.index === player.seen ? player.index : shown.index}.{' '}
            </span>
          )}
          {phrases.map((phrase, side) => (
            <span
              key={SIDES[side]}
              className={phrases.length > 1 && side !== front ? 'behind' : undefined}
            >
              {phrases.length > 1 && phrase.length > 0 && (
                <span className="spoken"> {SIDES[side]}: </span>
              )}
              {abreast || phrases.length === 1 || side === front ? (
                <Sentence phrase={phrase} />
              ) : (
                plainText(phrase)
              )}
            </span>
          ))}
        </p>
        <Controls player={player}>
          {!tabular && (
            <SaveStep figure={figure} index={player.index} titles={names} sentence={sentence} />
          )}
          <TablesButton on={tabular} onToggle={toggleTables} />
          <button
            type="button"
            className="control control-present"
            aria-label="Present"
            aria-pressed={presenting}
            data-tip={
              presenting ? 'Stop presenting (Esc)' : 'Present: fill the screen, for a lecture'
            }
            onClick={() => present(presenting ? undefined : host)}
          >
            <Icon name={presenting ? 'close' : 'screen'} />
          </button>
          {presenting && <Presenter figure={figure} player={player} />}
        </Controls>
      </div>
      {(facts || asides.length > 0) && (
        <div className="details">
          {asides}
          {facts && inspected && (
            <Inspector
              key={inspected.selection.key}
              facts={facts}
              onPin={inspected.selection.goTo}
              onClose={deselect}
            />
          )}
        </div>
      )}
    </div>
  );
}
