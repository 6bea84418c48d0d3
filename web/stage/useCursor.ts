// Choosing a box of the stage, by pointer or by keyboard.
import { type KeyboardEvent, type RefObject, type SVGProps, useId, useMemo, useState } from 'react';
import { moveCursor, readingOrder } from './cursor.ts';
import type { Fit } from './fit.ts';
import type { Node } from './scene.ts';

interface Options {
  readonly fit: Fit;
  readonly scroller: RefObject<HTMLElement | null>;
  readonly selected: string | undefined;
  readonly onSelect: ((node: Node | undefined) => void) | undefined;
}

interface Cursor {
  /** The box that the keyboard is at, while the keyboard is in use. */
  readonly ringed: Node | undefined;
  readonly stageProps: SVGProps<SVGSVGElement>;
  hotspotProps(node: Node): SVGProps<SVGRectElement>;
}

/** The least scrolling that shows a box, with some room around it. */
export function scrollFor(
  { x, y, width, height }: Node,
  scale: number,
  port: HTMLElement,
): ScrollToOptions {
  const along = (start: number, length: number, now: number, room: number): number =>
    Math.min((start - 30) * scale, Math.max(now, (start + length + 30) * scale - room));
  return {
    left: along(x, width, port.scrollLeft, port.clientWidth),
    top: along(y, height, port.scrollTop, port.clientHeight),
  };
}

export function useCursor({
  fit: { scene, scale },
  scroller,
  selected,
  onSelect,
}: Options): Cursor {
  const id = useId();
  const order = useMemo(() => readingOrder(scene.nodes), [scene]);
  const [cursorKey, setCursorKey] = useState<string>();
  const [byKeyboard, setByKeyboard] = useState(false);
  const cursor = order.find(({ key }) => key === cursorKey);
  const idOf = ({ key }: Node): string => `${id}${encodeURIComponent(key)}`;
  const isButton = (node: Node): boolean =>
    onSelect !== undefined && Boolean(node.facts ?? node.leadsTo);

  function choose(node: Node): void {
    setCursorKey(node.key);
    onSelect?.(node.key === selected && !node.leadsTo ? undefined : node);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
    if (altKey || ctrlKey || metaKey) return;
    if (key === 'ArrowDown' || key === 'ArrowUp') {
      const next = moveCursor(order, cursor, key === 'ArrowDown' ? 1 : -1, shiftKey);
      setCursorKey(next?.key);
      if (next && scroller.current)
        scroller.current.scrollTo(scrollFor(next, scale, scroller.current));
    } else if ((key === 'Enter' || key === ' ') && cursor && isButton(cursor)) choose(cursor);
    else return;
    setByKeyboard(true);
    event.preventDefault();
  }

  return {
    ringed: byKeyboard ? cursor : undefined,
    stageProps: {
      'aria-activedescendant': cursor && idOf(cursor),
      onKeyDown,
      // A handler on each box would be new at each step, and so have it drawn again.
      onClick({ target }) {
        const node = scene.nodes.find((it) => idOf(it) === (target as Element).id);
        if (node && isButton(node)) choose(node);
      },
      onFocus: ({ currentTarget }) => setByKeyboard(currentTarget.matches(':focus-visible')),
      onBlur: () => setByKeyboard(false),
      onPointerDown: () => setByKeyboard(false),
    },
    hotspotProps: (node) =>
      isButton(node)
        ? { id: idOf(node), role: 'button', 'aria-pressed': node.key === selected }
        : { id: idOf(node), role: 'img' },
  };
}
