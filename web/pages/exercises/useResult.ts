import { useEffect, useState } from 'react';

/** What a promise gave. Until it settles, the last one's result stays; if it fails, this throws. */
export function useResult<T>(promise: Promise<T>): T | undefined {
  const [state, setState] = useState<{ value: T } | { error: unknown }>();
  // It may fail before the effect runs, which the browser would report as unhandled.
  promise.catch(() => {});
  useEffect(() => {
    let wanted = true;
    promise.then(
      (value) => wanted && setState({ value }),
      (error) => wanted && setState({ error }),
    );
    return () => {
      wanted = false;
    };
  }, [promise]);
  if (state && 'error' in state) throw state.error;
  return state?.value;
}
