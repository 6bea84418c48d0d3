import { useLayoutEffect, useRef } from 'react';

/** The value, or while there is none, the last that was shown. State would render each change twice. */
export function useKept<T>(value: T | undefined): T | undefined {
  const kept = useRef(value);
  useLayoutEffect(() => {
    kept.current = value ?? kept.current;
  });
  return value ?? kept.current;
}
