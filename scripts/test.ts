// Every check. `npm test -- core browser` runs only the stages named.
import { mkdirSync } from 'node:fs';
import {
  C_FLAGS,
  compileWasm,
  emscriptenHeaders,
  PREBUILT,
  prebuiltIsStale,
} from './lib/compile-wasm.ts';
import { filesUnder } from './lib/files.ts';
import { generate } from './lib/generate.ts';
import { type Command, main, ScriptError, start, startAll, tool } from './lib/run.ts';
import { requireTools } from './lib/tools.ts';

interface Stage {
  /** Earlier stages that must pass first, if they are run at all. */
  readonly after?: readonly string[];
  check(signal: AbortSignal): void | Promise<void>;
}

const FRESH_WASM = 'build/core.wasm';
const OBJECTS = 'build/objects';
const SANITIZED = ['-O1', '-g', '-fsanitize=address,undefined', '-fno-sanitize-recover=all'];

/** The stages that have started and not yet ended. */
const running = new Set<string>();

function checkPrebuilt(): void {
  if (prebuiltIsStale()) {
    throw new ScriptError(`${PREBUILT} is older than the C. Run "npm run build" and commit it.`);
  }
}

async function lint(signal: AbortSignal): Promise<void> {
  await start(tool('@biomejs/biome', 'ci', '--error-on-warnings', '.'), { signal });
  const sources = ['core', 'tests/core', 'wasm/c', 'scripts/bench'].flatMap((it) =>
    filesUnder(it, '.c', '.h'),
  );
  // The recorder's guest is a Linux program for other machines, so only its format is checked.
  const formatted = [...sources, ...filesUnder('recorder', '.c', '.h')];
  await start(['clang-format', '--dry-run', '--Werror', ...formatted], { signal });
  const forWasm = ['--target=wasm32', '-isystem', emscriptenHeaders()];
  const tidy = (path: string): Command => [
    'clang-tidy',
    '--quiet',
    path,
    '--',
    ...C_FLAGS,
    // Or it prints, for every file, how many warnings it hid in the system's headers.
    '-fno-caret-diagnostics',
    // The paths tried in each function: a third of the default, which keeps CI within its time.
    ...['-Xclang', '-analyzer-config', '-Xclang', 'max-nodes=75000'],
    ...(path.startsWith('wasm/') ? forWasm : []),
  ];
  // The analyzer is slow and nothing waits for it, so it fills the gaps that other stages leave.
  const units = sources.filter((path) => path.endsWith('.c'));
  await startAll(units.map(tidy), { signal, givesWay: () => running.size > 1 });
}

async function checkTypes(signal: AbortSignal): Promise<void> {
  await generate(PREBUILT);
  await start(tool('typescript'), { signal });
}

async function testCore(signal: AbortSignal): Promise<void> {
  mkdirSync(OBJECTS, { recursive: true });
  const sources = [...filesUnder('core', '.c'), ...filesUnder('tests/core', '.c')];
  const objectOf = (path: string): string => `${OBJECTS}/${path.replaceAll('/', '-')}.o`;
  const cc = (...args: string[]): Command => ['cc', ...C_FLAGS, ...SANITIZED, ...args];
  await startAll(
    sources.map((path) => cc('-c', path, '-o', objectOf(path))),
    { signal },
  );
  await start(cc(...sources.map(objectOf), '-o', 'build/core-tests'), { signal });
  await start(['build/core-tests'], { signal });
}

async function build(signal: AbortSignal): Promise<void> {
  await compileWasm(FRESH_WASM, { signal });
  await start(tool('tsx', 'scripts/build.ts', '--wasm', FRESH_WASM), { signal });
}

const STAGES: Record<string, Stage> = {
  prebuilt: { check: checkPrebuilt },
  lint: { check: lint },
  types: { check: checkTypes },
  core: { check: testCore },
  // Both write wasm/generated/, and the fresh module must be the one that stays.
  build: { after: ['types'], check: build },
  unit: {
    after: ['types', 'core', 'build'],
    check: (signal) => start(tool('vitest', 'run'), { signal, live: true }),
  },
  // Each of these two fills every core, and has time limits.
  browser: {
    after: ['core', 'build', 'unit'],
    check: (signal) =>
      start(tool('@playwright/test', 'test', '--project', 'browser'), { signal, live: true }),
  },
};

/** Each starts as soon as it may. After a failure nothing more starts, and its output comes last. */
async function runStages(chosen: readonly string[]): Promise<void> {
  const stop = new AbortController();
  const ends = new Map<string, Promise<void>>();
  const failures: string[] = [];

  async function runStage(name: string, { after = [], check }: Stage): Promise<void> {
    await Promise.all(after.map((it) => ends.get(it)));
    if (stop.signal.aborted) return;
    console.log(`== ${name} starts`);
    const began = performance.now();
    running.add(name);
    try {
      await check(stop.signal);
      console.log(`== ${name} passed in ${Math.round((performance.now() - began) / 1000)} s`);
    } catch (error) {
      if (stop.signal.aborted && error === stop.signal.reason) return;
      stop.abort();
      if (!(error instanceof ScriptError)) throw error;
      console.log(`== ${name} failed, so nothing more starts`);
      failures.push(`\n== ${name} failed\n${error.message}`);
    } finally {
      running.delete(name);
    }
  }

  for (const [name, stage] of Object.entries(STAGES))
    if (chosen.includes(name)) ends.set(name, runStage(name, stage));
  await Promise.all(ends.values());
  if (failures.length > 0) throw new ScriptError(failures.join('\n'));
}

await main(async () => {
  const names = Object.keys(STAGES);
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : names;
  const unknown = chosen.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new ScriptError(`No stage "${unknown}": there are ${names.join(', ')}.`);
  requireTools();
  await runStages(chosen);
});
