// Lets the core's kernel code stop in its middle: see wasm/c/coroutine.c.
//
// Left to itself, Asyncify rewrites every function that makes an indirect call, which here is
// nearly all of them, the MMU included. So it is given a list of those that can reach a stop.

import { writeFile } from './files.ts';
import { output, run, ScriptError } from './run.ts';

const FEATURES = ['--enable-bulk-memory', '--enable-sign-ext', '--enable-mutable-globals'];
/** For emcc: keep the functions' names, and inline nothing that the C compiler has not. */
export const ASYNCIFY_FLAGS = ['-g2', '-sBINARYEN_EXTRA_PASSES=-fimfs=0,-ocimfs=0'];
/** One stops. The other comes before each indirect call that may. */
const ROOTS = ['host_stop', 'host_might_stop'];
/** An access that takes no fault goes through these, and must not pay for stopping. */
const NEVER_STOP = ['scenario_run', 'run_runner', 'try_access', 'cpu_access', 'mmu_translate'];

/** The roots' callers, their callers, and so on. */
function stoppingFunctions(wat: string): string[] {
  const callers = new Map<string, string[]>();
  for (const text of wat.split(/^ \(func \$/m).slice(1)) {
    const [caller = ''] = text.split(/[\s)]/, 1);
    for (const [, callee = ''] of text.matchAll(/\(call \$([^\s)]+)/g))
      callers.set(callee, [...(callers.get(callee) ?? []), caller]);
  }
  const lost = ROOTS.find((root) => !callers.has(root));
  if (lost) throw new ScriptError(`${lost}() has been inlined, so its callers cannot be found.`);
  const names = new Set(ROOTS);
  for (const name of names) for (const caller of callers.get(name) ?? []) names.add(caller);
  return [...names].filter((name) => name !== 'host_might_stop').sort();
}

/** Rewrites the module in place, and drops the names that it needed for that. */
export function asyncify(module: string): void {
  const binaryen = `${output('em-config', ['BINARYEN_ROOT']).trim()}/bin`;
  const names = stoppingFunctions(output(`${binaryen}/wasm-dis`, [...FEATURES, module]));
  const slowed = NEVER_STOP.find((name) => names.includes(name));
  if (slowed) throw new ScriptError(`${slowed}() must not be able to reach a wait, but now can.`);
  const list = 'build/stopping-functions.txt';
  writeFile(list, names.join(','));
  run(`${binaryen}/wasm-opt`, [
    ...FEATURES,
    ...['--asyncify', `--pass-arg=asyncify-onlylist@@${list}`, '-O3', '-ocimfs=0'],
    ...[module, '-o', module],
  ]);
}
