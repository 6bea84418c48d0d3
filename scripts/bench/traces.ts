// The traces that are measured. Each is made once, and kept under build/.
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { run, ScriptError, succeeds } from '../lib/run.ts';
import { aptInstall } from '../lib/tools.ts';

const FOLDER = 'build/traces';
const LINES = 5_000_000;
const LACKEY_LINES = 62_000_000;

/** A file gets its name only when it is whole. */
function kept(name: string, make: (path: string) => void): string {
  const path = `${FOLDER}/${name}`;
  if (existsSync(path)) return path;
  mkdirSync(FOLDER, { recursive: true });
  make(`${path}.part`);
  renameSync(`${path}.part`, path);
  return path;
}

/** Page numbers, one a line. `pageFor` is given a number from 0 to 1, in the same order every time. */
export function drawnTrace(name: string, pageFor: (draw: number) => number): string {
  return kept(`${name}.txt`, (path) => {
    // Park and Miller's generator.
    const modulus = 2 ** 31 - 1;
    let state = 1;
    const pages = Array.from({ length: LINES }, () => {
      state = (state * 48_271) % modulus;
      return pageFor(state / modulus);
    });
    writeFileSync(path, `${pages.join('\n')}\n`);
  });
}

/** The start of what lackey prints for Python, as that starts up and imports some modules. */
export function pythonTrace(): string {
  return kept('python.lackey', (path) => {
    const usable = (): boolean =>
      ['valgrind', 'python3'].every((it) => succeeds(it, ['--version']));
    if (!usable()) aptInstall(['valgrind', 'python3']);
    if (!usable()) throw new ScriptError('This trace needs valgrind and python3 on the PATH.');
    // The python3 on the PATH may be only a script that starts the real one.
    const python = `"$(python3 -c 'import sys; print(sys.executable)')"`;
    const lackey = `valgrind --tool=lackey --trace-mem=yes --log-fd=1 ${python} -c 'import json, argparse'`;
    run('sh', ['-c', `${lackey} | head -n ${LACKEY_LINES} > ${path}`], { PYTHONHASHSEED: '0' });
  });
}
