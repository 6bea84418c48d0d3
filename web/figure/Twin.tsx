// The second picture of a side-by-side figure.
import { type JSX, useLayoutEffect, useRef } from 'react';
import type { Picture } from '../engine/picture.ts';
import type { Room } from '../stage/fit.ts';
import { Stage } from '../stage/Stage.tsx';
import { useSize } from '../ui/useSize.ts';
import { StageArea } from './StageArea.tsx';
import { type SceneRequest, useScene } from './useScene.ts';
import { TABLE_ROOM } from './useTables.ts';

export interface TwinState {
  readonly picture?: Picture | undefined;
  readonly room?: Room | undefined;
}

interface Props extends SceneRequest {
  readonly tabular: boolean;
  onDrawn(state: TwinState): void;
}

export function Twin({ tabular, onDrawn, ...request }: Props): JSX.Element {
  const area = useRef<HTMLDivElement>(null);
  const size = useSize(area);
  const drawn = useScene(request, tabular ? TABLE_ROOM : size);
  const { picture, room } = drawn ?? {};
  useLayoutEffect(() => onDrawn({ picture, room }), [picture, room, onDrawn]);
  return (
    <StageArea ref={area} views={request.views} fit={drawn?.fit}>
      {drawn && !tabular && <Stage {...drawn} speed={request.player.speed} />}
    </StageArea>
  );
}
