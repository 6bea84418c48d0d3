// `mmscope bench`.
import type { Benchmark, Choice, Measurements, Size } from '../lib/benchmark/index.ts';
import {
  isSkipped,
  type Job,
  jobsOf,
  measureAll,
  NOT_STARTED,
  parseChoice,
  progressOf,
  toCsv,
  toJson,
} from '../lib/benchmark/index.ts';
import { BENCHMARKS } from '../lib/course/index.ts';
import type { Overrides } from '../lib/scenario/index.ts';
import { formatProblem, InputError } from '../lib/text/index.ts';
import { loadBenchmark } from './bench-file.ts';
import { formatList, formatResults } from './bench-summary.ts';
import { UsageError } from './input.ts';

interface Options {
  readonly size?: Size;
  readonly set?: Overrides;
  readonly json?: boolean;
  readonly csv?: boolean;
}

const BAR_WIDTH = 30;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** Only for a person watching: a log gets nothing. */
function drawBar(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`${CLEAR_LINE}${text}`);
}

function barOf(all: readonly Job[], measured: Measurements): string {
  const jobs = all.filter((job) => !isSkipped(job, measured));
  const share = progressOf(jobs.map(({ key }) => measured.get(key) ?? NOT_STARTED));
  const bar = '#'.repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '.');
  return `[${bar}] ${Math.floor(share * 100)}%, run ${measured.size} of ${jobs.length}`;
}

async function measureWithBar(benchmark: Benchmark, choice: Choice): Promise<Measurements> {
  const jobs = jobsOf(benchmark, choice);
  let redraw = 0;
  const onProgress = (soFar: () => Measurements): void => {
    if (performance.now() < redraw) return;
    drawBar(barOf(jobs, soFar()));
    redraw = performance.now() + REDRAW_MS;
  };
  try {
    return await measureAll(benchmark, choice, { jobs, onProgress });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new UsageError(
      error.problems.map((it) => formatProblem(it, benchmark.scenarioFile)).join('\n'),
    );
  } finally {
    drawBar('');
  }
}

function list({ json, ...others }: Options): void {
  const [other] = Object.keys(others);
  if (other) throw new UsageError(`--${other} needs a benchmark; "mmscope bench" lists them`);
  const cards = BENCHMARKS.map(({ id, title, summary }) => ({ id, title, summary }));
  console.log(json ? JSON.stringify(cards, null, 2) : formatList(BENCHMARKS));
}

export async function bench(source: string | undefined, options: Options): Promise<void> {
  if (source === undefined) return list(options);
  const { benchmark } = await loadBenchmark(source);
  const choice = parseChoice(benchmark, options.size ?? 'quick', options.set ?? {});
  const measured = await measureWithBar(benchmark, choice);
  const format = options.json ? toJson : options.csv ? toCsv : formatResults;
  process.stdout.write(format(benchmark, choice, measured));
  const unmet = [...measured.values()].flatMap((it) => it.unmet);
  for (const line of new Set(unmet.map((it) => formatProblem(it, benchmark.scenarioFile)))) {
    console.error(line);
    process.exitCode = 1;
  }
}
