// The picture with its sentence, player, source and inspector: what lessons and the playground share.
import { type JSX, type ReactNode, use, useEffect, useLayoutEffect, useMemo, useRef } from 'react';
import { flushSync } from 'react-dom';
import { factsOf } from '../inspector/facts.ts';
import { Inspector } from '../inspector/Inspector.tsx';
import { narrate } from '../narration/narrate.ts';
import { plainText } from '../narration/phrase.ts';
import { Controls } from '../player/Controls.tsx';
import { handleFocusedKey, handlePageKey } from '../player/keys.ts';
import { Sentence } from '../player/Sentence.tsx';
import { useAutoAdvance } from '../player/usePlayer.ts';
import { SaveStep } from '../share/SaveStep.tsx';
import { SourcePane } from '../source/SourcePane.tsx';
import { Stage } from '../stage/Stage.tsx';
import type { Node } from '../stage/scene.ts';
import { useSize } from '../ui/useSize.ts';
import { HostContext } from './host.ts';
import { type SceneRequest, useScene } from './useScene.ts';
import { useSelection } from './useSelection.ts';

interface Props extends SceneRequest {
  /** Above the picture; told what the reader has selected in it. */
  toolbar?(selected: Node | undefined): ReactNode;
}

export function Figure({ toolbar, ...request }: Props): JSX.Element {
  const { player, views } = request;
  const area = useRef<HTMLDivElement>(null);
  const selection = useSelection(request.run, player.step);
  const drawn = useScene(request, useSize(area), selection);
  const picture = drawn?.picture;
  const phrase = useMemo(() => (picture ? narrate(picture) : []), [picture]);
  const node = drawn?.fit.scene.nodes.find(({ key }) => key === selection.key);
  const facts = node && picture && factsOf(node, picture);
  const deselect = (): void => selection.select(undefined);
  useAutoAdvance(player, plainText(phrase).length);

  const host = use(HostContext);
  const sentence = drawn?.index === player.index ? plainText(phrase) : undefined;
  useLayoutEffect(() => {
    host.onChange(player, sentence);
  });

  useEffect(() => {
    const keyboard: GlobalEventHandlers = host.keyboard;
    const listener = (event: KeyboardEvent): void => {
      if (event.key === 'Escape' && selection.key) {
        deselect();
        event.stopPropagation();
      } else if (keyboard === document) handlePageKey(event, player);
      else handleFocusedKey(event, player);
    };
    // React cannot tell that a key in a shadow tree is urgent, and a quick second one would be lost.
    const atOnce = (event: KeyboardEvent): void => flushSync(() => listener(event));
    keyboard.addEventListener('keydown', atOnce);
    return () => keyboard.removeEventListener('keydown', atOnce);
  });

  return (
    <div className="figure" tabIndex={-1}>
      {toolbar?.(node)}
      <div className={views.includes('anon_vmas') ? 'stage-area tall' : 'stage-area'} ref={area}>
        {drawn && (
          <Stage
            {...drawn}
            speed={player.speed}
            selected={selection.key}
            onSelect={selection.select}
          />
        )}
      </div>
      <div className="player">
        <p className="sentence" role="status">
          {/* Without its number, a step whose sentence repeats the last would not be announced. */}
          {drawn && <span className="spoken">Step {drawn.index}. </span>}
          <Sentence phrase={phrase} />
        </p>
        <Controls player={player}>
          <SaveStep area={area} index={player.index} sentence={sentence} />
        </Controls>
      </div>
      {(facts || views.includes('source')) && (
        <div className="details">
          {views.includes('source') && <SourcePane stack={picture?.stack ?? []} />}
          {facts && (
            <Inspector node={node} facts={facts} onPin={selection.goTo} onClose={deselect} />
          )}
        </div>
      )}
    </div>
  );
}
