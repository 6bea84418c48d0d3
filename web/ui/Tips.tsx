// One tooltip for everything inside that has a `data-tip`, in HTML or in SVG.
import {
  type JSX,
  type ReactNode,
  type SyntheticEvent,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';

const MARGIN = 8;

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
  const id = useId();
  const show = ({ target }: SyntheticEvent): void =>
    setAnchor((target as Element).closest('[data-tip]'));
  const hide = (): void => setAnchor(null);

  useLayoutEffect(() => {
    if (!anchor || !tip.current || !frame.current) return;
    const [at, bounds] = [anchor.getBoundingClientRect(), frame.current.getBoundingClientRect()];
    const { offsetWidth: width, offsetHeight: height, style } = tip.current;
    // A slide may be drawn scaled, and the tip is placed in unscaled pixels.
    const zoom = bounds.width / frame.current.offsetWidth;
    const left = (at.left + at.width / 2 - bounds.left) / zoom - width / 2;
    const above = (at.top - bounds.top) / zoom - height - MARGIN;
    style.left = `${Math.max(MARGIN, Math.min(left, frame.current.offsetWidth - width - MARGIN))}px`;
    style.top = `${above > 0 ? above : (at.bottom - bounds.top) / zoom + MARGIN}px`;
    anchor.setAttribute('aria-describedby', id);
    return () => anchor.removeAttribute('aria-describedby');
  }, [anchor, id]);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only listens for its children.
    <div
      ref={frame}
      className={className}
      onMouseOver={show}
      onFocus={(event) => event.target.matches(':focus-visible, .term') && show(event)}
      onMouseLeave={hide}
      onBlur={hide}
      onClick={({ target }) => (target as Element).closest('button, [role=button]') && hide()}
      onKeyDown={hide}
    >
      {children}
      {anchor?.isConnected && (
        <div ref={tip} id={id} className="tip" role="tooltip">
          {anchor.getAttribute('data-tip')}
        </div>
      )}
    </div>
  );
}
