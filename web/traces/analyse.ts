// The worker's side: reads a trace, and replays it for every policy at many sizes of memory.
import { NOTED } from '../../wasm/generated/abi.ts';
import type { Problem } from '../../wasm/src/problem.ts';
import { type Bytes, chunksOf } from '../../wasm/src/replay/bytes.ts';
import type { TraceFormat } from '../../wasm/src/replay/detect.ts';
import { POLICIES } from '../../wasm/src/replay/policies.ts';
import { readTrace } from '../../wasm/src/replay/read.ts';
import { type Outcome, Sweep } from '../../wasm/src/replay/sweep.ts';
import { type Touches, touchesOf } from '../../wasm/src/replay/touches.ts';
import { explain } from '../engine/failure.ts';

export interface Request {
  readonly blob: Blob;
  readonly format: TraceFormat | undefined;
  readonly mapped: boolean;
}

export interface Summary {
  readonly format: TraceFormat;
  readonly notes: readonly string[];
  readonly references: number;
  readonly pages: number;
  readonly touches: Touches;
  /** Its pages in turn, if they are few enough to step through. */
  readonly string: readonly number[] | undefined;
}

/** Each has only what has changed. */
export interface News {
  /** Of the reading, until there is a summary; then of the replays. From 0 to 1. */
  readonly progress?: number;
  readonly summary?: Summary;
  readonly outcomes?: readonly Outcome[];
  readonly finished?: boolean;
  readonly problems?: readonly Problem[];
}

const SIZES = 12;
const REPORT_MS = 100;

/** Evenly spread on a log scale, up to room for every page. */
function sizesFor(pages: number): number[] {
  if (pages <= SIZES) return Array.from({ length: pages }, (_, index) => index + 1);
  const least = pages > 100 ? 4 : 2;
  const sizes = Array.from(
    { length: SIZES },
    (_, index) => least * (pages / least) ** (index / (SIZES - 1)),
  );
  return [...new Set(sizes.map(Math.round))];
}

function throttled(tell: (news: News) => void): (news: () => News) => void {
  let last = 0;
  return (news) => {
    if (performance.now() < last + REPORT_MS) return;
    last = performance.now();
    tell(news());
  };
}

/** Returns only the machine, so that the reader's own copy of the references can be freed. */
async function prepare(
  { blob, format, mapped }: Request,
  tell: (news: News) => void,
): Promise<Sweep> {
  const report = throttled(tell);
  async function* counted(): Bytes {
    let read = 0;
    for await (const chunk of chunksOf(blob.stream())) {
      read += chunk.length;
      report(() => ({ progress: read / blob.size }));
      yield chunk;
    }
  }
  const trace = await readTrace(counted(), format);
  const { count, pages, chunks } = trace.references;
  const numbers = count <= NOTED.references ? trace.pages() : undefined;
  const string = numbers && Array.from(chunks[0] ?? [], (it) => numbers[it] ?? 0);
  const summary = {
    format: trace.format,
    notes: trace.notes,
    references: count,
    pages,
    touches: touchesOf(trace),
    string,
  };
  tell({ summary, progress: 0 });
  // The largest first, as they miss least and so finish soonest.
  const trials = sizesFor(pages)
    .toReversed()
    .flatMap((frames) => POLICIES.map((policy) => ({ policy, frames, mapped })));
  return Sweep.start(trace.references, trials);
}

export async function analyse(request: Request, tell: (news: News) => void): Promise<void> {
  try {
    const sweep = await prepare(request, tell);
    const report = throttled(tell);
    while (sweep.advance()) report(() => ({ progress: sweep.progress, outcomes: sweep.outcomes }));
    tell({ outcomes: sweep.outcomes, finished: true });
  } catch (error) {
    const message = `could not go on with this trace (${error})`;
    tell({ problems: explain(error) ?? [{ message }], finished: true });
  }
}
