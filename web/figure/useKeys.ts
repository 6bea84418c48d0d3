import { use, useEffect } from 'react';
import { flushSync } from 'react-dom';
import { HostContext } from './host.ts';
import { handleFocusedKey, handlePageKey } from './player/keys.ts';
import type { Player } from './player/usePlayer.ts';

/** Lets the keyboard drive the player, wherever the figure's host hears keys. */
export function useKeys(player: Player, onEscape: (() => void) | undefined): void {
  const keyboard: GlobalEventHandlers = use(HostContext).keyboard;
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      if (event.key === 'Escape' && onEscape) {
        onEscape();
        event.stopPropagation();
      } else if (keyboard === document) handlePageKey(event, player);
      else handleFocusedKey(event, player);
    };
    // React cannot tell that a key in a shadow tree is urgent, and a quick second one would be lost.
    const atOnce = (event: KeyboardEvent): void => flushSync(() => listener(event));
    keyboard.addEventListener('keydown', atOnce);
    return () => keyboard.removeEventListener('keydown', atOnce);
  });
}
