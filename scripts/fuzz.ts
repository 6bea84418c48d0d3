// `npm run fuzz -- SECONDS` fuzzes the core with libFuzzer, and the parsers with fast-check, at once.
import { mkdirSync } from 'node:fs';
import { C_FLAGS } from './lib/compile-wasm.ts';
import { filesUnder } from './lib/files.ts';
import { main, run, ScriptError, start, succeeds, tool } from './lib/run.ts';
import { aptInstall } from './lib/tools.ts';

const FOLDER = 'build/fuzz';
const FUZZER = `${FOLDER}/fuzzer`;
const CORPUS = `${FOLDER}/corpus`;

function compileFuzzer(): void {
  if (!succeeds('clang', ['--version'])) aptInstall(['clang', 'libclang-rt-dev']);
  mkdirSync(CORPUS, { recursive: true });
  run('clang', [
    ...C_FLAGS,
    ...['-O2', '-g', '-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all'],
    // The input is a list of choices, so the values that the core compares say nothing about it.
    '-fno-sanitize-coverage=trace-cmp',
    // GCC's name for it, which makes the arena poison what it frees; and libFuzzer brings a main().
    ...['-D__SANITIZE_ADDRESS__=1', '-Dmain=run_tests'],
    ...['core', 'tests/core'].flatMap((folder) => filesUnder(folder, '.c')),
    ...['-o', FUZZER],
  ]);
}

await main(async () => {
  const [seconds = '600'] = process.argv.slice(2);
  if (!/^[1-9]\d*$/.test(seconds)) throw new ScriptError('Expected a number of seconds.');
  compileFuzzer();
  console.log(`To see why an input failed, run "${FUZZER} FILE".`);
  process.env.FUZZ_SECONDS = seconds;
  const options = ['-max_len=600', '-len_control=0', '-timeout=10', '-close_fd_mask=1'];
  await Promise.all([
    start(
      [FUZZER, ...options, `-max_total_time=${seconds}`, `-artifact_prefix=${FOLDER}/`, CORPUS],
      { live: true },
    ),
    start(tool('vitest', 'run', 'tests/fuzz'), { live: true }),
  ]);
});
