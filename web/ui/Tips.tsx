// One tooltip for everything inside that has a `data-tip`, in HTML or in SVG.
// A `data-focus-tip` is only for the keyboard.
import {
  type JSX,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { useFocusKeeper } from './useFocusKeeper.ts';

const MARGIN = 8;

/** Where the focus is, in a widget that keeps it and points at one of its parts. */
function activePart(widget: Element): Element | null {
  const id = widget.getAttribute('aria-activedescendant');
  return id ? widget.querySelector(`#${CSS.escape(id)}`) : null;
}

/** The gap between a tip and its anchor counts as the tip, so the pointer can cross it. */
function isOver(tip: Element | null, { clientX: x, clientY: y }: MouseEvent): boolean {
  if (!tip) return false;
  const { left, right, top, bottom } = tip.getBoundingClientRect();
  return x >= left && x <= right && y >= top - MARGIN - 1 && y <= bottom + MARGIN + 1;
}

export function Tips({
  className,
  children,
}: {
  className: string;
  children: ReactNode;
}): JSX.Element {
  const [anchor, setAnchor] = useState<Element | null>(null);
  const frame = useRef<HTMLDivElement>(null);
  const tip = useRef<HTMLDivElement>(null);
  /** What the pointer was last on. A tip that was dismissed stays away until that changes. */
  const pointed = useRef<Element>(null);
  const id = useId();
  const hide = (): void => setAnchor(null);
  useFocusKeeper(frame);

  function point(event: MouseEvent): void {
    const next = (event.target as Element).closest('[data-tip]');
    if (next === pointed.current) return;
    if (anchor === pointed.current && isOver(tip.current, event)) return;
    pointed.current = next;
    setAnchor(next);
  }

  function followCursor({ key, target }: KeyboardEvent): void {
    const part = (key === 'ArrowDown' || key === 'ArrowUp') && activePart(target as Element);
    if (part) setAnchor(part.closest('[data-tip]'));
  }

  // Any key dismisses it, wherever the focus is.
  useEffect(() => {
    if (!anchor) return;
    const dismiss = (): void => setAnchor(null);
    addEventListener('keydown', dismiss, true);
    return () => removeEventListener('keydown', dismiss, true);
  }, [anchor]);

  // It goes with its anchor, whose removal need not send a blur.
  useEffect(() => {
    if (!anchor || !frame.current) return;
    const observer = new MutationObserver(() => anchor.isConnected || setAnchor(null));
    observer.observe(frame.current, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, [anchor]);

  useLayoutEffect(() => {
    const [shown, boundary] = [tip.current, frame.current];
    if (!anchor || !shown || !boundary) return;
    // Fetched with the first tip, which waits out of sight. Failing that, it stays where it is.
    shown.style.opacity = '0';
    void import('./place-tip.ts')
      .then(
        ({ placeTip }) => placeTip(shown, anchor, boundary, MARGIN),
        () => {},
      )
      .then(() => shown.style.removeProperty('opacity'));
    anchor.setAttribute('aria-describedby', id);
    return () => anchor.removeAttribute('aria-describedby');
  }, [anchor, id]);

  const text = anchor?.getAttribute('data-tip') ?? anchor?.getAttribute('data-focus-tip');
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only listens for its children.
    <div
      ref={frame}
      className={className}
      tabIndex={-1}
      onMouseMove={point}
      onMouseLeave={() => {
        pointed.current = null;
        hide();
      }}
      onFocus={({ target }) =>
        target.matches(':focus-visible, .term') &&
        setAnchor(target.closest('[data-tip], [data-focus-tip]'))
      }
      onBlur={hide}
      onClick={({ target }) => (target as Element).closest('button, [role=button]') && hide()}
      onKeyUp={followCursor}
    >
      {children}
      {anchor?.isConnected && (
        <div ref={tip} id={id} className="tip" role="tooltip">
          {text}
        </div>
      )}
    </div>
  );
}
