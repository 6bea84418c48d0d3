// Builds the embedding recipes that need Python, and opens each in a browser. Validates a QTI package too.
import { cpSync, rmSync } from 'node:fs';
import {
  type Command,
  main,
  run,
  ScriptError,
  start,
  startAll,
  succeeds,
  tool,
} from './lib/run.ts';
import { aptInstall, requireChromium } from './lib/tools.ts';

const VENV = 'build/python';
const WORK = 'build/recipes';
const BANK = `${WORK}/bank.zip`;
/** Between them, every type of question that a bank holds. */
const KINDS = 'all,replacement';
const PYTHON = `${VENV}/${process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python'}`;
const python = (...args: string[]): Command => [PYTHON, '-m', ...args];

async function requirePython(): Promise<void> {
  const usable = (): boolean => succeeds('python3', ['-c', 'import ensurepip, venv']);
  if (!usable()) aptInstall(['python3-venv']);
  if (!usable())
    throw new ScriptError(
      'These recipes need Python 3.11 or later. On Debian: sudo apt-get install python3-venv',
    );
  if (!succeeds(PYTHON, ['-m', 'pip', '--version'])) run('python3', ['-m', 'venv', VENV]);
  await start(
    python(
      'pip',
      'install',
      '--quiet',
      '--disable-pip-version-check',
      '-r',
      'docs/recipes/requirements.txt',
      '-r',
      'tests/python/requirements.txt',
    ),
  );
}

await main(async () => {
  requireChromium();
  await requirePython();
  rmSync(WORK, { recursive: true, force: true });
  cpSync('docs/recipes', WORK, { recursive: true });
  for (const folder of ['', 'mkdocs/docs/', 'sphinx/_static/'])
    cpSync('dist/mmscope.js', `${WORK}/${folder}mmscope.js`);
  const order = ['--seed', 'a', '--kinds', KINDS, '--variants', '2', '--bank', 'qti', '-o', BANK];
  await start([process.execPath, 'dist/cli.js', 'exercises', ...order]);
  await startAll([
    [PYTHON, 'tests/python/validate_qti.py', BANK],
    python('nbconvert', '--to', 'html', '--execute', `${WORK}/notebook.ipynb`),
    python('sphinx', '-q', '-W', `${WORK}/sphinx`, `${WORK}/sphinx/html`),
    python('mkdocs', 'build', '--quiet', '--strict', '-f', `${WORK}/mkdocs/mkdocs.yml`),
  ]);
  await start(tool('@playwright/test', 'test', '--project', 'python'), { live: true });
});
