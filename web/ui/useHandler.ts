import { useCallback, useLayoutEffect, useRef } from 'react';

/** One lasting function that calls the newest, so that a part which is given it need not be drawn again. */
export function useHandler<Argument>(handle: (it: Argument) => void): (it: Argument) => void {
  const newest = useRef(handle);
  useLayoutEffect(() => {
    newest.current = handle;
  });
  return useCallback((it) => newest.current(it), []);
}
