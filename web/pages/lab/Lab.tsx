// A benchmark's page, or one moment of its run. A bad query throws, and the boundary says why.
import { type JSX, useState } from 'react';
import type { Benchmark } from '../../../lib/benchmark/index.ts';
import type { Source } from '../open/source.ts';
import { BenchmarkPage } from './BenchmarkPage.tsx';
import { queryOf, readQuery } from './links.ts';
import { MomentPage } from './MomentPage.tsx';
import { WayContext } from './Way.tsx';

interface Props {
  readonly benchmark: Benchmark;
  /** Where it opens. */
  readonly query: string;
  /** If it is a reader's own. */
  readonly file?: Source | undefined;
  /** The page's address for another query. Inside another page there is none. */
  readonly addressOf?: (query: string) => string;
}

export function Lab({ benchmark, query, file, addressOf }: Props): JSX.Element {
  const [place, go] = useState(() => readQuery(benchmark, query));
  return (
    <WayContext value={addressOf ? { hrefOf: (to) => addressOf(queryOf(to)) } : { go }}>
      {place.moment ? (
        <MomentPage benchmark={benchmark} choice={place.choice} moment={place.moment} />
      ) : (
        <BenchmarkPage benchmark={benchmark} opening={place} file={file} />
      )}
    </WayContext>
  );
}
