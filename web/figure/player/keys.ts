// The player's keyboard.
import type { Move, Player } from './usePlayer.ts';

const MOVES: Record<string, Move> = {
  ArrowRight: 'next',
  ArrowLeft: 'previous',
  'Shift+ArrowRight': 'nextLine',
  'Shift+ArrowLeft': 'previousLine',
};

/** On someone else's page these belong to the slides, or to scrolling. */
const PAGE_MOVES: Record<string, Move> = {
  ...MOVES,
  PageDown: 'next',
  PageUp: 'previous',
  Home: 'first',
  End: 'last',
  'Shift+PageDown': 'nextFault',
};

/** A bare letter acts only with the focus in the figure, since speech input types stray ones. */
const FIGURE_MOVES: Record<string, Move> = { ...PAGE_MOVES, f: 'nextFault' };

const SCROLLING = ['PageDown', 'PageUp', 'Home', 'End'];

/** Whether the focused control has a use of its own for the key. */
function controlWants(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  if (!(target instanceof Element)) return false;
  if (target.closest('[contenteditable], textarea, dialog, input[type=text], input[type=number]'))
    return true;
  if (target.matches('.tables, .listing') && target.scrollWidth > target.clientWidth)
    return event.key.startsWith('Arrow') && !event.shiftKey;
  if (target.closest('.guide-text') && SCROLLING.includes(nameOf(event))) return true;
  if (target.closest('select')) return !event.key.startsWith('Page');
  return (
    event.key === ' ' &&
    target.matches(
      ':is(button, summary, [role=button], input[type=checkbox]):not([aria-disabled=true])',
    )
  );
}

const nameOf = ({ key, shiftKey }: KeyboardEvent): string => (shiftKey ? `Shift+${key}` : key);
const isPlain = (event: KeyboardEvent): boolean =>
  !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey);

/** A key that is held down stops at a question. To skip that takes a new press. */
function act({ repeat }: KeyboardEvent, player: Player, move: Move): void {
  if (!repeat || player.passed.length === 0) player.move(move);
}

/** For a figure that has the page to itself. */
export function handlePageKey(event: KeyboardEvent, player: Player): void {
  if (!isPlain(event) || controlWants(event)) return;
  const inFigure = event
    .composedPath()
    .some((it) => it instanceof Element && it.matches('.figure'));
  const move = (inFigure ? FIGURE_MOVES : PAGE_MOVES)[nameOf(event)];
  if (move) act(event, player, move);
  else if (event.key === ' ') player.toggle();
  else return;
  event.preventDefault();
}

/** For a guest: it keeps only the keys that it can use now, so at its last step the slides go on. */
export function handleFocusedKey(event: KeyboardEvent, player: Player): void {
  const move = isPlain(event) ? MOVES[nameOf(event)] : undefined;
  if (controlWants(event) || event.defaultPrevented) {
    event.stopPropagation();
  } else if (move && player.target(move) !== undefined) {
    act(event, player, move);
    event.preventDefault();
    event.stopPropagation();
  }
}
