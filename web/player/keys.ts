// The player's keyboard.
import type { Move, Player } from './usePlayer.ts';

const MOVES: Record<string, Move> = {
  ArrowRight: 'next',
  PageDown: 'next',
  ArrowLeft: 'previous',
  PageUp: 'previous',
  'Shift+ArrowRight': 'nextLine',
  'Shift+ArrowLeft': 'previousLine',
  f: 'nextFault',
  Home: 'first',
  End: 'last',
};

/** Whether the focused control has a use of its own for the key. */
function belongsTo(target: Element, key: string): boolean {
  if (
    target.closest(
      '[contenteditable], textarea, select, dialog, input[type=text], input[type=number]',
    )
  ) {
    return true;
  }
  return (
    key === ' ' &&
    target.closest('button, summary, [role=button], input:not([type=range])') !== null
  );
}

/** Returns whether the player took the key. */
export function handleKey(event: KeyboardEvent, player: Player): boolean {
  const [target] = event.composedPath();
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
  if (target instanceof Element && belongsTo(target, event.key)) return false;
  const move = MOVES[event.shiftKey ? `Shift+${event.key}` : event.key];
  if (move) player.move(move);
  else if (event.key === ' ') player.toggle();
  else return false;
  event.preventDefault();
  return true;
}
