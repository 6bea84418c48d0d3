// Every check, in order. `npm test -- core browser` runs only the stages named.
import { mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import {
  C_FLAGS,
  compileWasm,
  emscriptenHeaders,
  PREBUILT,
  prebuiltIsStale,
} from './lib/compile-wasm.ts';
import { filesUnder } from './lib/files.ts';
import { generate } from './lib/generate.ts';
import { main, run, runTogether, ScriptError } from './lib/run.ts';
import { requireTools } from './lib/tools.ts';

const FRESH_WASM = 'build/core.wasm';
const SANITIZED = ['-O1', '-g', '-fsanitize=address,undefined', '-fno-sanitize-recover=all'];

const npx = (...args: string[]): void => run('npx', ['--no-install', ...args]);

/** Deals files out among the cores. */
function shares(files: readonly string[]): string[][] {
  const count = Math.min(availableParallelism(), files.length);
  return Array.from({ length: count }, (_, share) => files.filter((_, at) => at % count === share));
}

const STAGES: Record<string, () => void | Promise<void>> = {
  prebuilt() {
    if (prebuiltIsStale()) {
      throw new ScriptError(`${PREBUILT} is older than the C. Run "npm run build" and commit it.`);
    }
  },
  async lint() {
    npx('biome', 'ci', '--error-on-warnings', '.');
    const sources = ['core', 'tests/core', 'wasm/c'].flatMap((it) => filesUnder(it, '.c', '.h'));
    // The recorder's guest is a Linux program for other machines, so only its format is checked.
    run('clang-format', ['--dry-run', '--Werror', ...sources, ...filesUnder('recorder', '.c')]);
    const units = sources.filter((path) => path.endsWith('.c'));
    const inWasm = (path: string): boolean => path.startsWith('wasm/');
    const tidy = (files: string[], ...flags: string[]): string[] => [
      '--quiet',
      ...files,
      '--',
      ...C_FLAGS,
      ...flags,
    ];
    await runTogether('clang-tidy', [
      ...shares(units.filter((it) => !inWasm(it))).map((files) => tidy(files)),
      tidy(units.filter(inWasm), '--target=wasm32', '-isystem', emscriptenHeaders()),
    ]);
  },
  types() {
    generate(PREBUILT);
    npx('tsc');
  },
  core() {
    mkdirSync('build', { recursive: true });
    const sources = [...filesUnder('core', '.c'), ...filesUnder('tests/core', '.c')];
    run('cc', [...C_FLAGS, ...SANITIZED, ...sources, '-o', 'build/core-tests']);
    run('build/core-tests', []);
  },
  build() {
    compileWasm(FRESH_WASM);
    npx('tsx', 'scripts/build.ts', '--wasm', FRESH_WASM);
  },
  unit: () => npx('vitest', 'run'),
  browser: () => npx('playwright', 'test', '--project', 'browser'),
};

await main(async () => {
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(STAGES);
  requireTools();
  for (const name of chosen) {
    const stage = STAGES[name];
    if (!stage)
      throw new ScriptError(`No stage "${name}": there are ${Object.keys(STAGES).join(', ')}.`);
    console.log(`\n== ${name}`);
    await stage();
  }
});
