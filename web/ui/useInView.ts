// What a click or an answer brings up must be seen. Nothing else may scroll the page.
import { type RefObject, useRef } from 'react';
import { useBeforePaint } from './useBeforePaint.ts';

/** Scrolls to the element, as little as will do, whenever `wanted` becomes true. */
export function useInView<T extends HTMLElement>(
  wanted: boolean,
  alsoAtFirst = false,
): RefObject<T | null> {
  const ref = useRef<T>(null);
  const was = useRef(wanted && !alsoAtFirst);
  useBeforePaint(() => {
    if (wanted && !was.current)
      ref.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    was.current = wanted;
  }, [wanted]);
  return ref;
}
