// When the element that has the focus goes away, the browser drops the focus to the page's body, and a
// keyboard's user must start again from the top. This hands it to the nearest thing around that element.
import { type RefObject, useEffect } from 'react';

export function useFocusKeeper(frame: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const root = frame.current;
    if (!root) return;
    const tree = root.getRootNode() as Document | ShadowRoot;
    /** What has the focus, and then all that is around it. */
    let path: HTMLElement[] = [];
    const isGone = (element: HTMLElement): boolean =>
      !element.isConnected || !element.checkVisibility();

    function rescue(): void {
      const [last, ...around] = path;
      if (!last || !isGone(last)) return;
      path = [];
      const active = tree.activeElement;
      if (active && active !== last && active !== document.body) return;
      // In a shadow tree, the focus may have moved to the host's own page.
      if (!active && document.activeElement !== document.body) return;
      around
        .find((it) => it.hasAttribute('tabindex') && !isGone(it))
        ?.focus({ preventScroll: true });
    }

    // Whatever closed may hand the focus on by itself, as a dialog does.
    const soon = (): void => void (path.length > 0 && requestAnimationFrame(rescue));
    const abort = new AbortController();
    root.addEventListener(
      'focusin',
      (event) => {
        const all = event.composedPath() as HTMLElement[];
        path = all.slice(0, all.indexOf(root) + 1);
      },
      abort,
    );
    root.addEventListener(
      'focusout',
      ({ target }) =>
        // Some browsers tell of a removal just before it happens.
        queueMicrotask(() => {
          if (path[0] !== target) return;
          if (isGone(target as HTMLElement)) soon();
          else if (document.hasFocus()) path = [];
        }),
      abort,
    );
    const observer = new MutationObserver(() => path[0]?.isConnected || soon());
    observer.observe(root, { childList: true, subtree: true });
    return () => {
      abort.abort();
      observer.disconnect();
    };
  }, [frame]);
}
