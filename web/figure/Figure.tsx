// The picture with its sentence, player, source and inspector: what lessons and the playground share.
import { type JSX, type ReactNode, useEffect, useMemo, useRef } from 'react';
import { factsOf } from '../inspector/facts.ts';
import { Inspector } from '../inspector/Inspector.tsx';
import { narrate } from '../narration/narrate.ts';
import { plainText } from '../narration/phrase.ts';
import { Controls } from '../player/Controls.tsx';
import { handleKey } from '../player/keys.ts';
import { Sentence } from '../player/Sentence.tsx';
import { useAutoAdvance } from '../player/usePlayer.ts';
import { SourcePane } from '../source/SourcePane.tsx';
import { Stage } from '../stage/Stage.tsx';
import type { Node } from '../stage/scene.ts';
import { useSize } from '../ui/useSize.ts';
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

  useEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      if (event.key === 'Escape') deselect();
      else handleKey(event, player);
    };
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  });

  return (
    <div className="figure">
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
          <Sentence phrase={phrase} />
        </p>
        <Controls player={player} />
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
