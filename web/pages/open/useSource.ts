import { useEffect, useState } from 'react';
import type { Attributes } from '../../../lib/link/index.ts';
import type { Problem } from '../../../lib/text/index.ts';
import { problemsIn } from '../../ui/Boundary.tsx';
import { originOf } from './files.ts';
import { fetchSource, type Source } from './source.ts';

type Outcome = Source | { readonly problems: readonly Problem[] };

/** The text that is fetched from `src`, or else is in `scenario`. It is fetched again whenever `signal` changes. */
export function useSource(
  { src, scenario = '' }: Attributes,
  signal?: unknown,
): Outcome | undefined {
  const [fetched, setFetched] = useState<Outcome>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new signal asks for another fetch.
  useEffect(() => {
    if (!src) return;
    const abort = new AbortController();
    fetchSource(src, abort.signal).then(
      setFetched,
      (error) => abort.signal.aborted || setFetched({ problems: problemsIn(error) }),
    );
    return () => abort.abort();
  }, [src, signal]);
  return src ? fetched : { text: scenario, origin: originOf(scenario) };
}
