// `npm run fit -- ID [--seed S] [--runs N] [--set NAME=VALUE]`: searches for the values of a benchmark's
// fitted parameters. It runs only the first design, so no figure from after the change can sway it.
import { parseArgs } from 'node:util';
import { type Benchmark, measureAll, type RowResult, resultsOf } from '../lib/benchmark/index.ts';
import { Random } from '../lib/exercise/random.ts';
import { parseSettings } from '../lib/link/index.ts';
import { ourBenchmark } from './lib/benchmarks.ts';
import { main, ScriptError } from './lib/run.ts';

type Values = Record<string, number>;

interface Trial {
  readonly values: Values;
  /** The root of the mean square of log(ours ÷ published). */
  readonly error: number;
  readonly rows: readonly RowResult[];
}

function beforeOnly(benchmark: Benchmark): Benchmark {
  const tables = benchmark.tables.map((it) => ({ ...it, rows: it.rows.filter((row) => row.fit) }));
  return {
    ...benchmark,
    designs: benchmark.designs.slice(0, 1),
    charts: [],
    finding: undefined,
    tables,
  };
}

async function attempt(benchmark: Benchmark, values: Values): Promise<Trial> {
  const choice = { size: 'published', changed: values } as const;
  const measured = await measureAll(benchmark, choice);
  const rows = resultsOf(benchmark, choice, measured).tables.flatMap((it) => it.rows);
  const id = benchmark.designs[0]?.id ?? '';
  const squares = rows.map(
    ({ simulated, published }) =>
      Math.log(((simulated[id] ?? 0) + 1) / ((published[id] ?? 0) + 1)) ** 2,
  );
  return { values, rows, error: Math.sqrt(squares.reduce((sum, it) => sum + it) / rows.length) };
}

/** Scales about a third of the parameters, each by up to `reach` either way. */
function neighbour(
  { parameters }: Benchmark,
  values: Values,
  reach: number,
  random: Random,
): Values {
  const moved = parameters
    .filter(({ basis }) => basis === 'fitted' && random.oneIn(3))
    .map(({ id, min, max }) => {
      const scaled = ((values[id] ?? min) + 0.5) * reach ** (random.between(-100, 100) / 100);
      return [id, Math.min(max, Math.max(min, Math.floor(scaled)))];
    });
  return { ...values, ...Object.fromEntries(moved) };
}

await main(async () => {
  const {
    values: options,
    positionals: [id],
  } = parseArgs({
    allowPositionals: true,
    options: {
      seed: { type: 'string', default: '1' },
      runs: { type: 'string', default: '200' },
      set: { type: 'string', multiple: true, default: [] },
    },
  });
  if (!id) throw new ScriptError('Name a benchmark: npm run fit -- tight-desktop');
  const benchmark = beforeOnly(ourBenchmark(id));
  if (!benchmark.tables.some(({ rows }) => rows.length > 0))
    throw new ScriptError(`No row of ${id} has "fit: true".`);
  const given = Object.entries(parseSettings(options.set.join(' '))).map(([name, text]) => [
    name,
    Number(text),
  ]);
  const [random, runs] = [new Random(options.seed), Number(options.runs)];
  let best = await attempt(benchmark, {
    ...benchmark.sizes.published.parameters,
    ...Object.fromEntries(given),
  });
  for (let run = 0; run < runs; run++) {
    const next = await attempt(
      benchmark,
      neighbour(benchmark, best.values, 3 - (1.8 * run) / runs, random),
    );
    if (next.error < best.error) best = next;
  }
  console.log(`error ${best.error.toFixed(3)}`, JSON.stringify(best.values));
  for (const { label, simulated, published } of best.rows)
    console.log(
      `  ${label}: ${Object.values(simulated)[0]}, published ${Object.values(published)[0]}`,
    );
});
