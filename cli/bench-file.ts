// Finds a benchmark by its id, or reads its file and the scenario beside it.
import { basename, dirname, extname, join } from 'node:path';
import { type Benchmark, parseBenchmark, withScenario } from '../lib/benchmark/index.ts';
import { findBenchmark } from '../lib/course/index.ts';
import { fail } from '../lib/text/index.ts';
import { fileError, readOrdinaryFile, withFile } from './input.ts';

/** `text` is that of a file, with its scenario inside. */
export async function loadBenchmark(
  source: string,
): Promise<{ benchmark: Benchmark; text?: string }> {
  if (!/\.ya?ml$/i.test(source)) return { benchmark: findBenchmark(source) };
  function readScenario(name: string): string {
    try {
      return readOrdinaryFile(join(dirname(source), name));
    } catch (error) {
      return fail(undefined, fileError(name, error).message);
    }
  }
  return withFile(source, async (text) => {
    const benchmark = parseBenchmark(basename(source, extname(source)), text, readScenario);
    const { scenario, scenarioFile } = benchmark;
    return {
      benchmark: {
        ...benchmark,
        scenarioFile: scenarioFile.endsWith('.scn')
          ? join(dirname(source), scenarioFile)
          : `${source}: scenario`,
      },
      text: withScenario(text, scenario),
    };
  });
}
