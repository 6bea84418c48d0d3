// A benchmark that is not one of ours.
import { type Benchmark, parseBenchmark } from '../../../lib/benchmark/index.ts';
import { fail } from '../../../lib/text/index.ts';

/** Its scenario has to be inside it by now. */
export const parseOwn = (text: string): Benchmark =>
  parseBenchmark('benchmark', text, (name) =>
    fail(undefined, `${name} did not come with this file; write "scenario: |" and its lines here`),
  );
