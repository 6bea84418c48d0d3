// `mmscope trace`.

import { POLICY_NAMES } from '../lib/scenario/index.ts';
import { count } from '../lib/text/index.ts';
import {
  parseFrames,
  parseTraceOptions,
  readTrace,
  Sweep,
  type TypedOptions,
} from '../lib/trace/index.ts';
import type { PolicyId } from '../wasm/index.ts';
import { blaming, bytesOf, UsageError } from './input.ts';

interface Options extends TypedOptions {
  readonly policy: PolicyId;
  readonly frames: string;
  readonly processColumn?: string;
  readonly pageSize?: string;
  readonly mapped?: boolean;
  readonly json?: boolean;
}

export function trace(path: string, typed: Options): Promise<void> {
  const { policy, processColumn, pageSize, mapped = false, json } = typed;
  if (mapped && policy !== 'linux') throw new UsageError('--mapped is only for --policy linux');
  const options = parseTraceOptions({
    ...typed,
    'process-column': processColumn,
    'page-size': pageSize,
  });
  const frames = parseFrames(typed.frames, options.pageSize);
  return blaming(path, async () => {
    const read = await readTrace(bytesOf(path), options);
    const { count: references, pages } = read.references;
    const sweep = await Sweep.start(read.references, [{ policy, frames, mapped }]);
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
      `${POLICY_NAMES[policy]} with ${count(frames, 'frame')}: ${count(misses, 'miss', 'misses')} (${share}%).`,
    );
  });
}
