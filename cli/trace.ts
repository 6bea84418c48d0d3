// `mmscope trace`.

import { count, quote } from '../lib/text/index.ts';
import type { TracePolicy } from '../lib/trace/index.ts';
import {
  isLinux,
  parseFrames,
  parseTraceOptions,
  readTrace,
  Sweep,
  TRACE_POLICY_NAMES,
  type TypedOptions,
} from '../lib/trace/index.ts';
import { blaming, bytesOf, UsageError } from './input.ts';

interface Options extends TypedOptions {
  readonly policy: TracePolicy;
  readonly frames: string;
  readonly processColumn?: string;
  readonly pageSize?: string;
  readonly mapped?: boolean;
  readonly seed?: string;
  readonly json?: boolean;
}

function parseSeed({ policy, seed }: Options): number | undefined {
  if (seed === undefined) return undefined;
  if (policy !== 'random') throw new UsageError('--seed is only for --policy random');
  if (!/^\d{1,9}$/.test(seed))
    throw new UsageError(`--seed takes a whole number of up to 9 digits, not ${quote(seed)}`);
  return Number(seed);
}

export function trace(path: string, typed: Options): Promise<void> {
  const { policy, processColumn, pageSize, mapped = false, json } = typed;
  if (mapped && !isLinux(policy))
    throw new UsageError('--mapped is only for --policy linux or linux-6.1');
  const options = parseTraceOptions({
    ...typed,
    'process-column': processColumn,
    'page-size': pageSize,
  });
  const frames = parseFrames(typed.frames, options.pageSize);
  const seed = parseSeed(typed);
  return blaming(path, async () => {
    const read = await readTrace(bytesOf(path), options);
    const { count: references, pages } = read.references;
    const sweep = await Sweep.start(read.references, [{ policy, frames, mapped, seed }]);
    while (sweep.advance());
    const misses = sweep.outcomes[0]?.misses ?? 0;
    const { notes } = read;
    if (json) {
      console.log(
        JSON.stringify(
          { format: read.format, notes, policy, frames, mapped, references, pages, misses },
          null,
          2,
        ),
      );
      return;
    }
    const share = ((100 * misses) / references).toPrecision(3);
    console.log(
      `${notes.join('\n')}\n${count(references, 'reference')} to ${count(pages, 'page')}.`,
    );
    console.log(
      `${TRACE_POLICY_NAMES[policy]} with ${count(frames, 'frame')}: ${count(misses, 'miss', 'misses')} (${share}%).`,
    );
  });
}
