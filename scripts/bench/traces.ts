// The traces that are measured. Each is made once, and kept under build/.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { output, ScriptError, succeeds } from '../lib/run.ts';
import { aptInstall } from '../lib/tools.ts';

const FOLDER = 'build/traces';
const LINES = 5_000_000;
const LACKEY_LINES = 62_000_000;

/** A file gets its name only when it is whole. */
async function kept(name: string, make: (path: string) => void | Promise<void>): Promise<string> {
  const path = `${FOLDER}/${name}`;
  if (existsSync(path)) return path;
  mkdirSync(FOLDER, { recursive: true });
  await make(`${path}.part`);
  renameSync(`${path}.part`, path);
  return path;
}

/** Page numbers, one a line. `pageFor` is given a number from 0 to 1, in the same order every time. */
export function drawnTrace(name: string, pageFor: (draw: number) => number): Promise<string> {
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

/** The first lines that a program prints. Python would go on for minutes after `head` has gone. */
async function writeHead(path: string, program: string, args: string[]): Promise<void> {
  const env = { ...process.env, PYTHONHASHSEED: '0' };
  const source = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const file = openSync(path, 'w');
  const head = spawn('head', ['-n', `${LACKEY_LINES}`], {
    stdio: [source.stdout, file, 'inherit'],
  });
  // Or this process would take some of the lines for itself.
  source.stdout.destroy();
  await once(head, 'exit');
  source.kill('SIGKILL');
  closeSync(file);
}

/** The start of what lackey prints for Python, as that starts up and imports some modules. */
export function pythonTrace(): Promise<string> {
  return kept('python.lackey', (path) => {
    const usable = (): boolean =>
      ['valgrind', 'python3'].every((it) => succeeds(it, ['--version']));
    if (!usable()) aptInstall(['valgrind', 'python3']);
    if (!usable()) throw new ScriptError('This trace needs valgrind and python3 on the PATH.');
    // The python3 on the PATH may be only a script that starts the real one.
    const python = output('python3', ['-c', 'import sys; print(sys.executable)']).trim();
    const lackey = ['--tool=lackey', '--trace-mem=yes', '--log-fd=1'];
    return writeHead(path, 'valgrind', [...lackey, python, '-c', 'import json, argparse']);
  });
}
