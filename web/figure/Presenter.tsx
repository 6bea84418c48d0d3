// While a figure is presented: it has the whole screen, and a presenter's remote steps it.
import { type RefObject, useEffect, useEffectEvent } from 'react';
import style from '../styles/present.css?inline';
import type { Move, Player } from './player/usePlayer.ts';
import { present } from './presenting.ts';
import { adopt } from './usePictures.ts';

/** Most remotes send PageDown and PageUp, and some send arrows. */
const MOVES: Record<string, Move> = {
  ...{ PageDown: 'next', ArrowRight: 'next', ArrowDown: 'next', ' ': 'next' },
  ...{ PageUp: 'previous', ArrowLeft: 'previous', ArrowUp: 'previous' },
  ...{ Home: 'first', End: 'last' },
};

export default function Presenter({
  figure,
  player,
}: {
  figure: RefObject<HTMLElement | null>;
  player: Player;
}): undefined {
  const hear = useEffectEvent((event: KeyboardEvent) => {
    const { key, repeat } = event;
    const [target] = event.composedPath();
    const pressed =
      key === ' ' && target instanceof HTMLButtonElement && !target.matches('.control-present');
    // A remote's "start the show" button sends F5, which would reload the page.
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      (key !== 'F5' && (event.shiftKey || pressed))
    )
      return;
    const move = MOVES[key];
    if (key === 'Escape') present(undefined);
    else if (move && !(repeat && player.passed.length > 0)) player.move(move);
    else if (!move && key !== 'F5') return;
    event.preventDefault();
    event.stopPropagation();
  });

  useEffect(() => {
    const root = figure.current?.closest<HTMLElement>('.mmscope');
    if (!root) return;
    const onScreenChange = (): void => void (document.fullscreenElement || present(undefined));
    adopt(root.getRootNode() as Document | ShadowRoot, style);
    root.toggleAttribute('data-presenting', true);
    // Where a frame may not have the screen, the figure still fills that frame.
    root.requestFullscreen?.().catch(() => {});
    addEventListener('keydown', hear, true);
    document.addEventListener('fullscreenchange', onScreenChange);
    return () => {
      removeEventListener('keydown', hear, true);
      document.removeEventListener('fullscreenchange', onScreenChange);
      root.removeAttribute('data-presenting');
      if (document.fullscreenElement) void document.exitFullscreen();
      present(undefined);
    };
  }, [figure]);
}
