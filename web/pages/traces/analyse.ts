// The worker's side: reads a trace, and replays it for every policy at many sizes of memory.

import type { Problem } from '../../../lib/text/index.ts';
import { hex } from '../../../lib/text/index.ts';
import {
  Ambiguity,
  type Bytes,
  chunksOf,
  type Outcome,
  parseFrames,
  parseTraceOptions,
  readTrace,
  Sweep,
  type Touches,
  type Trace,
  type TraceOption,
  type TracePolicy,
  type TypedOptions,
  touchesOf,
} from '../../../lib/trace/index.ts';
import { NOTED } from '../../../wasm/index.ts';
import { explain } from '../../engine/failure.ts';
import { asControl } from './labels.ts';

export interface Request {
  readonly blob: Blob;
  readonly options: TypedOptions;
  readonly mapped: boolean;
  readonly policies: readonly TracePolicy[];
  /** One size of memory, as typed, in place of a range of them. */
  readonly frames?: string;
}

/** Its number, or else its name. */
export type Page = number | string;

export interface Summary {
  readonly notes: readonly string[];
  readonly references: number;
  readonly pages: number;
  readonly touches: Touches;
  /** What to call the lowest and the highest row of that grid. */
  readonly ends: readonly string[];
  /** Its pages in turn, if they are few enough to step through. */
  readonly string: readonly Page[] | undefined;
}

/** What one pass has told of LRU, beyond the sizes that were tried. */
export interface LruCurve {
  /** Misses against frames, closer together than a chart has pixels. */
  readonly path: readonly { readonly x: number; readonly y: number }[];
  /** The fewest frames with which only first uses miss. */
  readonly enough: number;
}

/** Each has only what has changed. */
export interface News {
  /** Of the reading, until there is a summary; then of the replays. From 0 to 1. */
  readonly progress?: number;
  readonly summary?: Summary;
  readonly outcomes?: readonly Outcome[];
  readonly lruCurve?: LruCurve | undefined;
  readonly finished?: boolean;
  readonly problems?: readonly Problem[];
  /** The options that would settle those. */
  readonly asked?: readonly TraceOption[];
}

const SIZES = 12;
/** The steps of LRU's path. Each of those sizes is among them. */
const PATH_SIZES = 100 * (SIZES - 1) + 1;
const REPORT_MS = 100;

/** Evenly spread on a log scale, up to room for every page. */
function sizesFor(pages: number, count = SIZES): number[] {
  if (pages <= SIZES) return Array.from({ length: pages }, (_, index) => index + 1);
  const least = pages > 100 ? 4 : 2;
  const sizes = Array.from(
    { length: count },
    (_, index) => least * (pages / least) ** (index / (count - 1)),
  );
  return [...new Set(sizes.map(Math.round))];
}

/** Nothing if every size has been tried anyway. */
function lruCurveOf({ lruCurve: misses }: Sweep): LruCurve | undefined {
  if (!misses || misses.length <= SIZES) return undefined;
  return {
    path: sizesFor(misses.length, PATH_SIZES).map((x) => ({ x, y: misses[x - 1] ?? 0 })),
    enough: misses.indexOf(misses.at(-1) ?? 0) + 1,
  };
}

function throttled(tell: (news: News) => void): (news: () => News) => void {
  let last = 0;
  return (news) => {
    if (performance.now() < last + REPORT_MS) return;
    last = performance.now();
    tell(news());
  };
}

function summaryOf(trace: Trace): Summary {
  const { count, pages, chunks } = trace.references;
  const { names, notes, format } = trace;
  const numbers = count <= NOTED.references ? trace.pages() : undefined;
  const string =
    numbers && Array.from(chunks[0] ?? [], (it) => names?.[numbers[it] ?? 0] ?? numbers[it] ?? 0);
  const touches = touchesOf(trace);
  const ends = [touches.lowest, touches.highest].map(
    (page) => `page ${names?.[page] ?? (format === 'pages' ? page : hex(page))}`,
  );
  return { notes, references: count, pages, touches, ends, string };
}

/** Returns only the machine, so that the reader's own copy of the references can be freed. */
async function prepare(
  { blob, options: typed, mapped, policies, frames: size }: Request,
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
  const options = parseTraceOptions(typed, asControl);
  const sizes = size === undefined ? undefined : [parseFrames(size, options.pageSize)];
  const trace = await readTrace(counted(), options);
  if (!sizes) tell({ summary: summaryOf(trace), progress: 0 });
  // The largest first, as they miss least and so finish soonest.
  const trials = (sizes ?? sizesFor(trace.references.pages))
    .toReversed()
    .flatMap((frames) => policies.map((policy) => ({ policy, frames, mapped })));
  return Sweep.start(trace.references, trials);
}

export async function analyse(request: Request, tell: (news: News) => void): Promise<void> {
  try {
    const sweep = await prepare(request, tell);
    const report = throttled(tell);
    let told = 0;
    // The page draws its chart again whenever it is sent the outcomes.
    function news(): News {
      const { progress, outcomes } = sweep;
      if (outcomes.length === told) return { progress };
      told = outcomes.length;
      return { progress, outcomes };
    }
    while (sweep.advance()) report(news);
    tell({ outcomes: sweep.outcomes, lruCurve: lruCurveOf(sweep), finished: true });
  } catch (error) {
    // A browser will not read a file that has changed since it was chosen.
    const message = `could not go on with this trace (${error}); if the file has changed, choose it again`;
    const asked = error instanceof Ambiguity ? error.options : [];
    tell({ problems: explain(error) ?? [{ message }], asked, finished: true });
  }
}
